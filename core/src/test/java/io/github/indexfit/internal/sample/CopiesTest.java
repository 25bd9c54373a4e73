package io.github.indexfit.internal.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.indexfit.Family;
import io.github.indexfit.Planted;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.TestRows;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CopiesTest {
    private final Planted planted = new Planted(2);
    private final DoubleSupplier coin = () -> planted.uniform() < 0.5 ? 0 : 1;
    private final DoubleSupplier scale = () -> Math.floor(5 * planted.uniform()) / 2;
    private final DoubleUnaryOperator continuous = eta -> eta + planted.normal();
    private final DoubleUnaryOperator cents = eta -> Math.rint(100 * (eta + planted.normal())) / 100;
    private final DoubleUnaryOperator inflated = eta -> planted.uniform() < 0.6 ? 0 : Math.exp(planted.normal());
    private final DoubleUnaryOperator yesOrNo = eta -> 3 * eta + planted.normal() > 2 ? 1 : 0;

    /** Independent rows, followed by copies of the first ones. */
    private Rows table(int rows, int copies, int width, DoubleSupplier feature, DoubleUnaryOperator response) {
        double[][] x = new double[rows][width];
        for (double[] row : x) {
            Arrays.setAll(row, k -> feature.getAsDouble());
        }
        double[] y = Planted.each(x, row -> response.applyAsDouble(row[0]));
        return TestRows.of(
                IntStream.range(0, rows + copies).mapToObj(i -> x[i % rows]).toArray(double[][]::new),
                IntStream.range(0, rows + copies).mapToDouble(i -> y[i % rows]).toArray());
    }

    private static long copies(Rows rows) {
        ColumnStatistics survey = ColumnStatistics.of(rows, Family.GAUSSIAN);
        return survey.hasCopies() ? Copies.of(rows, survey).count() : 0;
    }

    @Test
    void rowsThatRepeatByNatureAreNoCopies() {
        DoubleUnaryOperator apart = eta -> Math.rint(10 * (40 * eta + planted.normal())) / 10;
        DoubleUnaryOperator logCount = eta -> Math.log1p(planted.poisson(3 + eta));
        for (DoubleUnaryOperator response : List.of(cents, inflated, yesOrNo, apart, logCount)) {
            for (int width : new int[] {1, 4, 10}) {
                for (int rows : new int[] {100, 4000}) {
                    assertThat(copies(table(rows, 0, width, coin, response))).isZero();
                    assertThat(copies(table(rows, 0, width, scale, response))).isZero();
                }
            }
        }
        assertThat(copies(table(2000, 0, 8, coin, eta -> eta))).isZero();
    }

    @Test
    void copiesAreCountedWhateverIsContinuous() {
        assertThat(copies(table(500, 30, 3, planted::normal, continuous))).isEqualTo(30);
        // Where features repeat by nature, the least and the greatest response are exempt.
        assertThat(copies(table(500, 500, 2, coin, continuous))).isEqualTo(498);
        assertThat(copies(table(500, 500, 3, planted::normal, yesOrNo))).isEqualTo(500);
        // The same two are exempt here, where no response is 0, and a few more rows are equal by chance.
        DoubleUnaryOperator positive = eta -> 100 + cents.applyAsDouble(eta);
        assertThat(copies(table(500, 500, 10, coin, positive))).isBetween(498L, 504L);
    }

    @Test
    void zerosAreNoCopiesWhereFeaturesRepeatToo() {
        // Four rows in ten are not 0.
        assertThat(copies(table(1000, 1000, 2, coin, inflated))).isBetween(350L, 450L);
    }

    @Test
    void theCopiesInALargeTableAreEstimated() {
        assertThat(copies(table(60_000, 20_000, 2, planted::normal, continuous)))
                .isCloseTo(20_000, withinPercentage(5));
    }
}
