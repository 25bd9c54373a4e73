package io.github.indexfit;

import static io.github.indexfit.Planted.each;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Comparator;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Each warning about rows, on a table with its fault and on one that only resembles it. */
class ResidualWarningsTest {
    private static final SingleIndex DEFAULTS = SingleIndex.defaults();
    private static final String SERIES = "--contiguous";
    private static final String BENT = "A single row";

    private final Planted planted = new Planted(11);

    private static String warnings(IndexModel model) {
        return String.join("\n", model.summary().warnings());
    }

    private static String warnings(double[][] x, double[] y) {
        return warnings(DEFAULTS.fit(Samples.of(x, y)));
    }

    /** Adds autoregressive noise of deviation 0.5. */
    private double[] withSerialNoise(double[] signal, double correlation) {
        double noise = 0;
        for (int i = 0; i < signal.length; i++) {
            noise = correlation * noise + Math.sqrt(1 - correlation * correlation) * planted.normal();
            signal[i] += 0.5 * noise;
        }
        return signal;
    }

    @Test
    void serialNoiseIsReportedWithItsCorrelation() {
        double[][] x = planted.rows(2000, 3);
        Samples series = Samples.of(x, withSerialNoise(each(x, row -> Math.tanh(row[0] - row[1])), 0.65));
        assertThat(warnings(DEFAULTS.fit(series))).contains(SERIES).contains("(0.6");
        assertThat(warnings(SparseNetwork.defaults().fit(series))).contains(SERIES);
        long[] runs = LongStream.range(0, 2000).map(i -> i / 50).toArray();
        assertThat(warnings(DEFAULTS.fit(series.withGroups(runs)))).doesNotContain(SERIES);
    }

    @Test
    void aSeriesIsFoundBesideAColumnOfTimesAndInCounts() {
        double[][] x = planted.rows(400, 3);
        for (int i = 0; i < x.length; i++) {
            x[i][2] = i / 200.0;
        }
        double[] eta = withSerialNoise(each(x, row -> 1 + 0.5 * row[0] + row[2]), 0.8);
        assertThat(warnings(x, eta)).contains(SERIES);
        double[] counts =
                Arrays.stream(eta).map(Math::exp).map(planted::poisson).toArray();
        assertThat(warnings(DEFAULTS.withFamily(Family.POISSON).fit(Samples.of(x, counts))))
                .contains(SERIES);
    }

    @Test
    void wanderingFeaturesWithIndependentNoiseAreNoFault() {
        double[][] x = planted.rows(600, 3);
        for (int i = 1; i < x.length; i++) {
            double[] before = x[i - 1];
            double[] row = x[i];
            Arrays.setAll(row, k -> row[k] + before[k]);
        }
        assertThat(warnings(x, each(x, row -> row[0] + planted.normal()))).doesNotContain(SERIES);
    }

    @Test
    void aSortedTableIsNoSeries() {
        double[][] table = planted.rows(500, 4);
        for (double[] row : table) {
            row[2] = Math.floor(4 * planted.uniform());
            // One index cannot follow the sine, so the residuals have a trend in the first feature.
            row[3] = 2 * row[1] + Math.sin(2 * row[0]) + 0.3 * row[3];
        }
        Comparator<double[]> byTarget = Comparator.comparingDouble(row -> row[3]);
        assertThat(whenSorted(table, byTarget)).doesNotContain(SERIES);
        assertThat(whenSorted(table, Comparator.comparingDouble(row -> row[0]))).doesNotContain(SERIES);
        assertThat(whenSorted(
                        table,
                        Comparator.<double[]>comparingDouble(row -> row[2]).thenComparing(byTarget.reversed())))
                .doesNotContain(SERIES);
    }

    private static String whenSorted(double[][] table, Comparator<double[]> order) {
        Arrays.sort(table, order);
        double[][] x = Arrays.stream(table).map(row -> Arrays.copyOf(row, 3)).toArray(double[][]::new);
        return warnings(x, each(table, row -> row[3]));
    }

    @Test
    void aRowThatBendsAnEndIsNamedByItsTarget() {
        double[][] x = planted.rows(300, 3);
        x[7] = new double[] {3, 3, 0};
        double[] y = each(x, row -> 10 + Math.tanh(row[0] + row[1]) + 0.2 * planted.normal());
        assertThat(warnings(x, y)).doesNotContain(BENT);
        y[7] = 8.25;
        assertThat(warnings(x, y)).contains("A single row, whose target is 8.25, bends the upper end of the link");
        assertThat(warnings(MultiIndex.defaults().fit(Samples.of(x, y)))).contains(BENT);
        x[7] = new double[] {-3, -3, 0};
        y[7] = 12;
        assertThat(warnings(x, y)).contains("12, bends the lower end");
    }

    @Test
    void aCountCanBendAnEndToo() {
        double[][] x = planted.rows(300, 2);
        x[7] = new double[] {2.8, 2.8};
        double[] y = each(x, row -> planted.poisson(Math.exp(1 + Math.tanh(row[0] + row[1]))));
        y[7] = 60;
        assertThat(warnings(DEFAULTS.withFamily(Family.POISSON).fit(Samples.of(x, y))))
                .contains(BENT)
                .doesNotContain("--robust");
    }

    @Test
    void noiseThatGrowsIsToldFromOutliers() {
        double[][] x = planted.rows(1000, 3);
        ToDoubleFunction<double[]> withTheMean = row -> Math.exp(row[0] + 0.5 * planted.normal());
        ToDoubleFunction<double[]> withAFeature = row -> row[0] + 0.3 * Math.exp(row[2]) * planted.normal();
        assertThat(warnings(x, each(x, withTheMean))).doesNotContain("outlying");
        double[] y = each(x, withAFeature);
        assertThat(warnings(x, y)).doesNotContain("outlying");
        for (int i = 0; i < 20; i++) {
            y[i] += 15;
        }
        assertThat(warnings(x, y)).contains("outlying responses").contains("--robust");
    }

    @Test
    void aLongTailIsToldFromFarRows() {
        double[][] x = planted.rows(1000, 2);
        for (double[] row : x) {
            Arrays.setAll(row, k -> Math.exp(1.3 * row[k]));
        }
        assertThat(warnings(x, each(x, row -> row[0] - row[1] + planted.normal())))
                .doesNotContain("features far");
        for (double code : new double[] {25, 999}) {
            double[][] coded = planted.rows(400, 3);
            double[] y = each(coded, row -> row[0] - row[1] + 0.3 * planted.normal());
            for (int i = 0; i < 10; i++) {
                coded[i][i % 2] = code;
            }
            assertThat(warnings(coded, y)).contains("features far");
        }
    }
}
