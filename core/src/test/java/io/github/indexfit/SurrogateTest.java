package io.github.indexfit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Noise-free runs of functions that are known. */
class SurrogateTest {
    /** A damped oscillator's amplitude, by its mass, stiffness, damping and load. */
    private static double amplitude(double[] x) {
        return x[3] / Math.hypot(x[1] * 3 - x[0] / 2, x[2]);
    }

    private static double[][] design(int seed, int rows) {
        Random random = new Random(seed);
        return Stream.generate(() -> random.doubles(4, 1, 3).toArray())
                .limit(rows)
                .toArray(double[][]::new);
    }

    private static double[] runs(double[][] x, ToDoubleFunction<double[]> simulator) {
        return Arrays.stream(x).mapToDouble(simulator).toArray();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void sixtyRunsGiveAnErrorUnderOnePercent(int seed) {
        double[][] x = design(seed, 60);
        double[][] fresh = design(99, 300);
        IndexModel model = AutoIndex.defaults().fit(Samples.of(x, runs(x, SurrogateTest::amplitude)));
        assertThat(Planted.r2(model.predict(fresh), runs(fresh, SurrogateTest::amplitude)))
                .isGreaterThan(1 - 1e-4);
    }

    @Test
    void intervalsWidenInAHoleOfTheDesignAndHoldTheTruth() {
        double[] middle = {2, 2};
        double[][] x = Arrays.stream(design(3, 160))
                .map(row -> Arrays.copyOf(row, 2))
                .filter(row -> Math.hypot(row[0] - 2, row[1] - 2) > 0.7)
                .toArray(double[][]::new);
        ToDoubleFunction<double[]> simulator =
                row -> Math.sin(3 * row[0] * row[1]) + Math.exp(-9 * Math.pow(row[0] - row[1], 2));
        IndexModel model = AutoIndex.defaults().fit(Samples.of(x, runs(x, simulator)));
        double[][] ends = model.intervals(new double[][] {middle, x[0]}, 0.9);
        assertThat(model.outside(new double[][] {middle})[0]).isZero();
        assertThat(ends[0][1] - ends[0][0]).isGreaterThan(3 * (ends[1][1] - ends[1][0]));
        assertThat(simulator.applyAsDouble(middle)).isBetween(ends[0][0], ends[0][1]);
    }

    @Test
    void aFaintTermIsFoundWhereThereIsNoNoise() {
        double[][] x = design(4, 400);
        IndexModel model = MultiIndex.defaults()
                .fit(Samples.of(
                        x, runs(x, row -> Math.pow(row[0] + row[1], 2) + 0.05 * Math.sin(2 * (row[2] - row[3])))));
        assertThat(model.terms()).hasSize(2);
        assertThat(model.summary().fitted().r2()).isGreaterThan(1 - 1e-7);
    }
}
