package io.github.indexfit.internal.term;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.internal.expression.Expression;
import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;

class SplineTest {
    private static final double[] KNOTS = {-2, -1.99, -0.3, 0, 0.01, 1.5, 3};
    private static final SplineBasis BASIS = new SplineBasis(KNOTS);
    private static final Spline CUBIC = Knots.transfer(new ScaledLink(Expression.parse("z^3-3*z"), 1, 1, 0), BASIS);

    @Property(tries = 300, seed = "1")
    void aCubicIsReproducedInsideAndItsTangentsOutside(@ForAll @DoubleRange(min = -6, max = 6) double z) {
        double end = Math.max(-2, Math.min(3, z));
        double[] value = new double[1];
        double[] slope = new double[1];
        CUBIC.evaluate(new double[] {z}, 1, value, slope);
        assertThat(slope[0]).isCloseTo(3 * end * end - 3, within(1e-8));
        assertThat(value[0]).isCloseTo(end * end * end - 3 * end + (3 * end * end - 3) * (z - end), within(1e-8));
    }

    @Property(tries = 300, seed = "2")
    void thePieceCountsTheKnotsBelowAndTheFunctionsSumToOne(@ForAll @DoubleRange(min = -4, max = 4) double z) {
        assertThat(BASIS.piece(z))
                .isEqualTo((int) Arrays.stream(KNOTS).filter(knot -> knot <= z).count());
        double[] row = new double[BASIS.size()];
        BASIS.write(z, 1, row, 0);
        assertThat(Arrays.stream(row).sum()).isCloseTo(1, within(1e-10));
    }

    @Test
    void everyCurveRescalesAndMirrors() {
        for (Curve curve : new Curve[] {CUBIC, new Line(2, -1), new ScaledLink(Expression.parse("exp"), 2, 0.5, 1)}) {
            for (double z = -5; z < 5; z += 0.7) {
                assertThat(curve.rescaled(-3, 2, 0.4).value(z)).isCloseTo(-3 * curve.value(2 * z + 0.4), within(1e-8));
                assertThat(curve.mirrored().value(z)).isCloseTo(curve.value(-z), within(1e-8));
            }
        }
    }

    @Test
    void knotsStayDistinctOnTiedValuesAndIgnoreAFarOutlier() {
        double[] index = new double[500];
        Arrays.setAll(index, i -> i % 3);
        index[7] = 1e9;
        double[] knots = Knots.place(index, 12).knots();
        for (int k = 1; k < knots.length; k++) {
            assertThat(knots[k]).isGreaterThan(knots[k - 1]);
        }
        assertThat(knots[0]).isZero();
        assertThat(knots[knots.length - 1]).isBetween(2.0, 20.0);
    }
}
