package io.github.indexfit.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.Family;
import io.github.indexfit.IndexModel;
import io.github.indexfit.InvalidInputException;
import io.github.indexfit.Link;
import io.github.indexfit.MultiIndex;
import io.github.indexfit.Samples;
import io.github.indexfit.SingleIndex;
import io.github.indexfit.SparseNetwork;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What must hold for every estimator. Labels are counts, so that each family can fit them. */
class EveryEstimatorTest {
    enum Estimator {
        SINGLE((samples, threads) -> SingleIndex.defaults().withThreads(threads).fit(samples)),
        GIVEN_LINK((samples, threads) -> SingleIndex.defaults()
                .withLink(Link.of("softplus"))
                .withThreads(threads)
                .fit(samples)),
        MONOTONE((samples, threads) -> SingleIndex.defaults()
                .withLink(Link.monotone())
                .withThreads(threads)
                .fit(samples)),
        SPARSE((samples, threads) ->
                SingleIndex.defaults().withSparse(true).withThreads(threads).fit(samples)),
        ROBUST((samples, threads) ->
                SingleIndex.defaults().withRobust(true).withThreads(threads).fit(samples)),
        POISSON((samples, threads) -> SingleIndex.defaults()
                .withFamily(Family.POISSON)
                .withThreads(threads)
                .fit(samples)),
        MULTI((samples, threads) -> MultiIndex.defaults().withThreads(threads).fit(samples)),
        SPARSE_ROBUST_MULTI((samples, threads) -> MultiIndex.defaults()
                .withSparse(true)
                .withRobust(true)
                .withThreads(threads)
                .fit(samples)),
        NETWORK((samples, threads) ->
                SparseNetwork.defaults().withThreads(threads).fit(samples)),
        TANH_NETWORK((samples, threads) -> SparseNetwork.defaults()
                .withLink(Link.of("tanh"))
                .withThreads(threads)
                .fit(samples));

        private final BiFunction<Samples, Integer, IndexModel> fit;

        Estimator(BiFunction<Samples, Integer, IndexModel> fit) {
            this.fit = fit;
        }

        IndexModel fit(double[][] x, double[] y) {
            return fit.apply(Samples.of(x, y), 2);
        }
    }

    private final Random random = new Random(3);

    @TempDir
    Path folder;

    private double[][] rows(int count, int width) {
        double[][] x = new double[count][width];
        Arrays.stream(x).forEach(row -> Arrays.setAll(row, k -> random.nextGaussian()));
        return x;
    }

    private double[] labels(double[][] x) {
        return Arrays.stream(x)
                .mapToDouble(row ->
                        Math.round(20 + 30 * Math.max(0, row[0] - row[row.length - 1] / 2) + 3 * random.nextGaussian()))
                .toArray();
    }

    private void assertSavesAndPredicts(IndexModel model, double[][] x) throws IOException {
        Path file = folder.resolve("model.json");
        ModelFiles.write(model, file);
        assertThat(Arrays.stream(model.predict(x))).allMatch(Double::isFinite);
        assertThat(ModelFiles.read(file).predict(x)).containsExactly(model.predict(x));
    }

    @ParameterizedTest
    @EnumSource
    void threadsAndSavingChangeNoBit(Estimator estimator) throws IOException {
        double[][] x = rows(700, 4);
        Samples samples = Samples.of(x, labels(x));
        IndexModel model = estimator.fit.apply(samples, 1);
        assertThat(model.summary().fitted().r2()).isGreaterThan(0.95);
        assertThat(estimator.fit.apply(samples, 5).predict(x)).containsExactly(model.predict(x));
        assertSavesAndPredicts(model, x);
    }

    @ParameterizedTest
    @EnumSource
    void unitsDoNotMatter(Estimator estimator) {
        double[][] x = rows(300, 3);
        double[] y = labels(x);
        double[][] moved = Arrays.stream(x)
                .map(row -> new double[] {1e6 * row[0], row[1] + 1e6, 1e-6 * row[2]})
                .toArray(double[][]::new);
        double scale = estimator == Estimator.POISSON ? 1 : 1e-7;
        double[] predicted = estimator
                .fit(moved, Arrays.stream(y).map(v -> v * scale).toArray())
                .predict(moved);
        assertThat(Arrays.stream(predicted).map(v -> v / scale).toArray())
                .containsExactly(estimator.fit(x, y).predict(x), within(0.05));
    }

    @ParameterizedTest
    @EnumSource
    void tinyTablesFitOrAreRefused(Estimator estimator) throws IOException {
        assertThatThrownBy(() -> estimator.fit(rows(1, 2), new double[] {1}))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("at least 2");
        for (int count : new int[] {2, 3, 7, 12, 20}) {
            for (int width : new int[] {1, 3, 25}) {
                double[][] x = rows(count, width);
                IndexModel model = estimator.fit(x, labels(x));
                assertSavesAndPredicts(model, x);
                assertThat(count > 7 || !model.summary().warnings().isEmpty()).isTrue();
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void degenerateTablesGiveTheObviousModel(Estimator estimator) throws IOException {
        double[][] x = rows(60, 3);
        double[] five = new double[60];
        Arrays.fill(five, 5);
        double[] alternating = new double[60];
        Arrays.setAll(alternating, i -> 4 + 2 * (i % 2));
        double[][] indicator = new double[60][];
        Arrays.setAll(indicator, i -> new double[] {i % 2, 1 - i % 2, 7});
        record Case(double[][] x, double[] y, double[] expected, double tolerance) {}
        for (Case table : List.of(
                new Case(x, five, five, 1e-5),
                new Case(new double[60][3], alternating, five, 1.01),
                new Case(indicator, alternating, alternating, 0.2))) {
            IndexModel model = estimator.fit(table.x, table.y);
            assertThat(model.predict(table.x)).containsExactly(table.expected, within(table.tolerance));
            assertThat(model.summary().warnings()).isNotEmpty();
            assertSavesAndPredicts(model, table.x);
        }
    }
}
