package io.github.indexfit.internal.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.Family;
import io.github.indexfit.Planted;
import io.github.indexfit.Samples;
import io.github.indexfit.internal.bridge.Bridge;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.TestRows;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.sample.Units;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Line;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.internal.term.ScaledLink;
import io.github.indexfit.internal.term.Spline;
import io.github.indexfit.internal.term.SplineBasis;
import java.lang.management.ManagementFactory;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class GaussNewtonTest {
    private static final List<Loss> LOSSES = List.of(
            Loss.deviance(Family.GAUSSIAN),
            Loss.deviance(Family.BINOMIAL),
            Loss.deviance(Family.POISSON),
            Loss.robust(0.3));
    private static final GaussNewton EXACT =
            GaussNewton.over(FreeParameters.ALL).until(60, 1e-14);

    private static Predictor everyKindOfTerm(Planted planted) {
        Spline spline = new Spline(new SplineBasis(new double[] {-1, -0.2, 0.3, 1.2}), planted.direction(6));
        ScaledLink given = new ScaledLink(Expression.parse("tanh"), 0.7, 1.3, -0.2);
        return new Predictor(
                0.1,
                List.of(
                        new IndexTerm(new int[] {0, 1, 2, 3}, planted.direction(4), spline),
                        new IndexTerm(new int[] {1, 3}, planted.direction(2), given),
                        new IndexTerm(new int[] {2}, new double[] {0.3}, new Line(1, 0))));
    }

    @Property(tries = 40, seed = "1")
    void theGradientMatchesFiniteDifferences(
            @ForAll long seed,
            @ForAll @IntRange(max = 3) int which,
            @ForAll FreeParameters freedom,
            @ForAll boolean weighted) {
        Planted planted = new Planted(seed);
        double[][] x = planted.rows(150, 4);
        Samples samples = Samples.of(x, Planted.each(x, row -> planted.uniform() < 0.4 ? 1 : 0))
                .withOffsets(Planted.each(x, row -> 0.2 * planted.normal()));
        Rows rows = TestRows.of(weighted ? samples.withWeights(Planted.each(x, row -> planted.uniform())) : samples);
        Loss loss = LOSSES.get(which);
        Layout layout = new Layout(
                everyKindOfTerm(planted), freedom == FreeParameters.DIRECTIONS ? FreeParameters.ALL : freedom);
        NormalEquations equations = NormalEquations.of(rows, layout, loss);
        double[] gradient = equations.gradient();
        // The difference of two totals over 2e-6 carries their rounding, about 1e-15 of each.
        double rounding = 1e-9 * equations.total();
        for (int k = 0; k < layout.size(); k++) {
            double[] above = layout.parameters();
            double[] below = layout.parameters();
            above[k] += 1e-6;
            below[k] -= 1e-6;
            double rise = Evaluation.of(rows, layout.modelAt(above), loss).total()
                    - Evaluation.of(rows, layout.modelAt(below), loss).total();
            assertThat(-2 * gradient[k]).isCloseTo(rise / 2e-6, within(rounding + 1e-5 * (1 + Math.abs(gradient[k]))));
        }
    }

    private static Predictor line(Samples samples, Family family) {
        Predictor flat = new Predictor(0, List.of(new IndexTerm(new int[] {0}, new double[1], new Line(1, 0))));
        Fit fit = EXACT.solve(TestRows.of(samples), Fit.start(flat, Prior.NONE, Loss.deviance(family)));
        assertThat(fit.converged()).isTrue();
        return fit.model();
    }

    @Test
    void twoGroupsGiveTheClosedFormOfEachFamily() {
        // With one indicator, the fit gives each group its own weighted mean.
        double[][] x = {{0}, {0}, {1}, {1}};
        Samples samples = Samples.of(x, new double[] {0, 1, 0, 1}).withWeights(new double[] {3, 1, 1, 4});
        assertThat(line(samples, Family.GAUSSIAN).terms().get(0).weights()[0]).isCloseTo(0.8 - 0.25, within(1e-7));
        assertThat(line(samples, Family.BINOMIAL).terms().get(0).weights()[0]).isCloseTo(Math.log(12), within(1e-6));
        Predictor rates = line(samples.withOffsets(new double[] {0, 0, Math.log(2), Math.log(2)}), Family.POISSON);
        assertThat(rates.intercept()).isCloseTo(Math.log(0.25), within(1e-6));
        assertThat(rates.terms().get(0).weights()[0]).isCloseTo(Math.log(0.4 / 0.25), within(1e-6));
    }

    @Test
    void theRobustScaleIsTheNoisesDeviation() {
        Planted planted = new Planted(2);
        double[][] x = planted.rows(20_000, 1);
        Rows rows = TestRows.of(x, Planted.each(x, row -> 0.3 * planted.normal()));
        assertThat(Evaluation.of(rows, new Predictor(0, List.of()), Loss.robust(1))
                        .scale())
                .isCloseTo(0.3, within(0.01));
    }

    @Test
    void tooFewStepsAreNotCalledConverged() {
        Planted planted = new Planted(3);
        double[][] x = planted.rows(200, 4);
        Rows rows = TestRows.of(x, planted.labels(x, planted.direction(4), Math::sin, 0.01));
        Fit start = Fit.start(everyKindOfTerm(planted), Prior.WEAK, LOSSES.get(0));
        assertThat(EXACT.until(2, 0.01).solve(rows, start).converged()).isFalse();
    }

    @Test
    void aWarmPassAllocatesNothingForEachRow() {
        Planted planted = new Planted(4);
        int count = 160_000;
        Samples samples = Samples.of(planted.rows(count, 4), new double[count]);
        Rows rows = Units.identity(4).view(Bridge.unwrap(samples).rows(Workers.of(1)));
        Layout layout = new Layout(everyKindOfTerm(planted), FreeParameters.ALL);
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 30 && least >= count; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            NormalEquations.of(rows, layout, LOSSES.get(0));
            least = threads.getCurrentThreadAllocatedBytes() - before;
        }
        assertThat(least).as("bytes, against one for each row").isLessThan(count);
    }
}
