package io.github.indexfit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.indexfit.internal.linalg.Dense;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Planted filters on a grid. */
class GridTest {
    /** A patch of 6 × 12 cells that changes slowly down and fast across. */
    private static double[] patch(double phase) {
        return Dense.unit(IntStream.range(0, 72)
                .mapToDouble(cell -> Math.exp(-Math.pow(Math.floorDiv(cell, 12) - 2.5, 2) / 40)
                        * Math.cos(0.9 * (cell % 12) + phase))
                .toArray());
    }

    private static double[][] rows(Random random, int count, int width) {
        return Stream.generate(() ->
                        DoubleStream.generate(random::nextGaussian).limit(width).toArray())
                .limit(count)
                .toArray(double[][]::new);
    }

    private static Samples noisy(double[][] x, Random random, double noise, ToDoubleFunction<double[]> mean) {
        return Samples.of(
                x,
                Arrays.stream(x)
                        .mapToDouble(row -> mean.applyAsDouble(row) + noise * random.nextGaussian())
                        .toArray());
    }

    private static double cosine(Term term, double[] planted) {
        return Math.abs(Dense.dot(term.weights(), Dense.unit(planted)));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void theSmoothPriorBeatsARidgeInTheFilesUnitsAndLearnsEachAxis(int seed) {
        Random random = new Random(seed);
        double[][] x = rows(random, 400, 72);
        for (double[] row : x) {
            Arrays.setAll(row, cell -> cell == 30 ? 7 : row[cell] * (cell % 3 == 0 ? 2 : 1));
        }
        double[] planted = patch(0);
        planted[30] = 0;
        Samples samples = noisy(x, random, 1.5, row -> Dense.dot(row, planted));
        IndexModel model =
                SingleIndex.defaults().withShape(6, 12).withThreads(1).fit(samples);
        Term smooth = model.terms().get(0);
        assertThat(cosine(smooth, planted))
                .isGreaterThan(0.95)
                .isGreaterThan(
                        cosine(SingleIndex.defaults().fit(samples).terms().get(0), planted) + 0.03);
        double[] lengths = smooth.lengthScales().orElseThrow();
        assertThat(lengths[0]).isGreaterThan(lengths[1]);
        assertThat(SingleIndex.defaults()
                        .withShape(6, 12)
                        .withThreads(3)
                        .fit(samples)
                        .predict(x))
                .containsExactly(model.predict(x));
    }

    @Test
    void severalIndicesAndNeuronsHaveItToo() {
        Random random = new Random(3);
        double[] first = Dense.unit(
                IntStream.range(0, 24).mapToDouble(k -> Math.sin(k / 4.0)).toArray());
        double[] second = Dense.unit(
                IntStream.range(0, 24).mapToDouble(k -> Math.cos(k / 4.0)).toArray());
        Samples samples = noisy(
                rows(random, 700, 24),
                random,
                0.4,
                row -> Math.abs(Dense.dot(row, first)) + Math.max(0, Dense.dot(row, second)));
        for (IndexModel model : List.of(
                MultiIndex.defaults().withShape(24).fit(samples),
                SparseNetwork.defaults().withShape(24).fit(samples))) {
            for (double[] planted : List.of(first, second)) {
                assertThat(model.terms())
                        .anyMatch(term -> cosine(term, planted) > 0.98
                                && term.lengthScales().orElseThrow()[0] > 2);
            }
        }
    }

    @Test
    void roughWeightsBringInTheShortWaves() {
        Random random = new Random(4);
        double[] planted = rows(random, 1, 300)[0];
        IndexModel model = SingleIndex.defaults()
                .withLink(Link.of("z"))
                .withShape(300)
                .fit(noisy(rows(random, 600, 300), random, 1, row -> Dense.dot(row, planted)));
        assertThat(cosine(model.terms().get(0), planted)).isGreaterThan(0.99);
    }

    @Test
    void aSpectrumWithFewerRowsThanCellsHasIntervalsThatHold() {
        Random random = new Random(5);
        double[] planted = Dense.unit(IntStream.range(0, 120)
                .mapToDouble(k -> Math.exp(-Math.pow(k - 50, 2) / 200))
                .toArray());
        Term term = SingleIndex.defaults()
                .withLink(Link.of("z"))
                .withShape(120)
                .fit(noisy(rows(random, 80, 120), random, 0.3, row -> Dense.dot(row, planted)))
                .terms()
                .get(0);
        double[] errors = term.standardErrors().orElseThrow();
        assertThat(IntStream.range(0, 120)
                        .filter(k -> Math.abs(term.weights()[k] - planted[k]) < 2 * errors[k])
                        .count())
                .isGreaterThan(100);
        assertThat(errors[50]).isLessThan(planted[50] / 5);
    }

    @Test
    void aBadShapeIsRefusedWithBothSizes() {
        Samples samples = noisy(rows(new Random(6), 20, 10), new Random(6), 1, row -> 0);
        assertThatThrownBy(() -> SingleIndex.defaults().withShape(3, 4).fit(samples))
                .hasMessageContainingAll("12 cells", "10 numeric columns");
        assertThatThrownBy(() -> SingleIndex.defaults().withShape(10, 1)).hasMessageContaining("at least 2 cells");
        assertThatThrownBy(() ->
                        SingleIndex.defaults().withShape(10).withSparse(true).fit(samples))
                .hasMessageContaining("--sparse");
    }

    @Test
    void severalResponsesShareSmoothNeurons() {
        Random random = new Random(7);
        double[] planted = Dense.unit(
                IntStream.range(0, 12).mapToDouble(k -> Math.sin(k / 3.0)).toArray());
        double[][] x = rows(random, 300, 12);
        double[] other = Arrays.stream(x)
                .mapToDouble(row -> 0.2 * random.nextGaussian() - 2 * Math.max(0, Dense.dot(row, planted)))
                .toArray();
        Samples samples = noisy(x, random, 0.2, row -> Math.max(0, Dense.dot(row, planted)))
                .withOtherTarget("other", other);
        assertThat(SparseNetwork.defaults().withShape(12).fit(samples).terms())
                .anyMatch(term ->
                        cosine(term, planted) > 0.99 && term.lengthScales().isPresent());
    }
}
