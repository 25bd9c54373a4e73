package io.github.indexfit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DependentRowsTest {
    private final Planted planted = new Planted(5);
    private final double[][] x = planted.rows(200, 6);
    private final double[] y = Planted.each(x, row -> row[0] + 0.5 * row[1] + planted.normal());

    private static Samples tiled(double[][] x, double[] y, int times) {
        return Samples.of(
                IntStream.range(0, times * y.length)
                        .mapToObj(i -> x[i % y.length])
                        .toArray(double[][]::new),
                IntStream.range(0, times * y.length)
                        .mapToDouble(i -> y[i % y.length])
                        .toArray());
    }

    private static double error(IndexModel model) {
        return model.summary().effects().get(0).standardError();
    }

    @Test
    void copiesBuyNeitherComplexityNorCertainty() {
        IndexModel once = MultiIndex.defaults().fit(Samples.of(x, y));
        IndexModel copied = MultiIndex.defaults().fit(tiled(x, y, 5));
        assertThat(copied.predict(x)).containsExactly(once.predict(x), within(0.1));
        assertThat(error(copied) / error(once)).isBetween(0.9, 1.1);
        assertThat(copied.summary().warnings()).anyMatch(note -> note.startsWith("800 of the 1000 rows are copies"));
        assertThat(once.summary().warnings()).noneMatch(note -> note.contains("copies"));
    }

    @Test
    void countedRowsBuyCertaintyButNoComplexity() {
        IndexModel once = MultiIndex.defaults().fit(Samples.of(x, y));
        IndexModel counted = MultiIndex.defaults().fit(Samples.of(x, y).withCounts(Planted.each(x, row -> 9)));
        assertThat(counted.predict(x)).containsExactly(once.predict(x), within(0.1));
        assertThat(3 * error(counted) / error(once)).isBetween(0.9, 1.15);
    }

    @Test
    void copiesShareAFoldOfACrossValidation() {
        CrossValidationScores scores = SparseNetwork.defaults().crossValidate(tiled(x, y, 4), 2);
        // The noise has a standard deviation of 1, which no honest score beats by much.
        assertThat(scores.pooled().rmse()).isBetween(0.9, 1.25);
        assertThat(scores.linearFolds()).extracting(Metrics::rowCount).containsExactly(400L, 400L);
        assertThat(scores.warnings())
                .filteredOn(note -> note.contains("copies"))
                .hasSize(1);
    }

    @Test
    void copiesInOtherGroupsAreNamed() {
        Samples twice = tiled(x, y, 2);
        long[] together = IntStream.range(0, 400).mapToLong(i -> i % 50).toArray();
        long[] apart = IntStream.range(0, 400).mapToLong(i -> i / 8).toArray();
        assertThat(SingleIndex.defaults()
                        .fit(twice.withGroups(together))
                        .summary()
                        .warnings())
                .noneMatch(note -> note.contains("copies"));
        assertThat(SingleIndex.defaults().fit(twice.withGroups(apart)).summary().warnings())
                .anyMatch(note -> note.startsWith("200 of the 400 rows are copies of rows in other groups"));
    }

    @Test
    void errorsOfASeriesAllowForItsDependence() {
        int n = 4000;
        double[][] series = new double[n][1];
        double[] response = new double[n];
        double feature = 0;
        double noise = 0;
        for (int i = 0; i < n; i++) {
            feature = 0.8 * feature + 0.6 * planted.normal();
            noise = 0.8 * noise + 0.6 * planted.normal();
            series[i][0] = feature;
            response[i] = feature + noise;
        }
        SingleIndex estimator = SingleIndex.defaults().withContiguous(true);
        // For two AR(1) series of variance 1, a slope has the variance (1 + ρ²) / (1 − ρ²) / n.
        assertThat(error(estimator.fit(Samples.of(series, response))) / Math.sqrt(1.64 / 0.36 / n))
                .isBetween(0.7, 1.3);
        assertThatThrownBy(() -> estimator.fit(Samples.of(series, response).withGroups(new long[n])))
                .hasMessageContaining("--contiguous");
    }

    @Test
    void theEndOfASeriesIsHeldOut() {
        double[] shifted = IntStream.range(0, 200)
                .mapToDouble(i -> 5 * y[i] + (i < 160 ? 0 : 6))
                .toArray();
        IndexModel model = SingleIndex.defaults().withContiguous(true).fit(Samples.of(x, shifted));
        Metrics held = model.summary().linearHeldOut().orElseThrow();
        assertThat(held.rowCount()).isEqualTo(40);
        assertThat(held.rmse()).isCloseTo(Math.hypot(5, 6), within(1.2));
    }
}
