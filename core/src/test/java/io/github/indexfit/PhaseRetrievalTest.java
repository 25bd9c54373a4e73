package io.github.indexfit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.internal.linalg.Dense;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Signals are planted, and their magnitudes computed here from the definitions. */
class PhaseRetrievalTest {
    private final SplittableRandom random = new SplittableRandom(1);

    private double[][] gaussian(int rows, int columns) {
        double[][] matrix = new double[rows][];
        Arrays.setAll(matrix, i -> Dense.gaussian(columns, random));
        return matrix;
    }

    /** |A x + noise|, where x holds its real and its imaginary parts, and the noise has this deviation in each. */
    private double[] measured(double[][] real, double[][] imaginary, double[][] x, double noise) {
        double[] y = new double[real.length];
        Arrays.setAll(
                y,
                i -> Math.hypot(
                        Dense.dot(real[i], x[0]) - Dense.dot(imaginary[i], x[1]) + noise * random.nextGaussian(),
                        Dense.dot(real[i], x[1]) + Dense.dot(imaginary[i], x[0]) + noise * random.nextGaussian()));
        return y;
    }

    /** The relative error after the best common phase. */
    private static double error(RetrievedSignal found, double[][] x) {
        double[][] u = {found.real(), found.imaginary()};
        double inner = Math.hypot(
                Dense.dot(u[0], x[0]) + Dense.dot(u[1], x[1]), Dense.dot(u[0], x[1]) - Dense.dot(u[1], x[0]));
        double truth = Dense.dot(x[0], x[0]) + Dense.dot(x[1], x[1]);
        return Math.sqrt(Math.abs(Dense.dot(u[0], u[0]) + Dense.dot(u[1], u[1]) + truth - 2 * inner) / truth);
    }

    @ParameterizedTest
    @CsvSource({"1, 4", "7, 25", "120, 170"})
    void recoversARealSignal(int d, int n) {
        double[][] matrix = gaussian(n, d);
        double[][] x = {Dense.gaussian(d, random), new double[d]};
        RetrievedSignal found = PhaseRetrieval.ofMatrix(matrix).recover(measured(matrix, new double[n][d], x, 0));
        assertThat(found.recovered()).isTrue();
        assertThat(error(found, x)).isLessThan(1e-4);
        assertThat(found.imaginary()).containsOnly(0);
    }

    @ParameterizedTest
    @CsvSource({"1, 4, 1", "3, 15, 1e-100", "70, 180, 1e100"})
    void recoversComplexSignalsAtTheirScaleWhateverTheUnitsOfRowsAndColumns(int d, int n, double scale) {
        double[][] real = gaussian(n, d);
        double[][] imaginary = gaussian(n, d);
        double[][][] signals = {gaussian(2, d), gaussian(2, d)};
        for (int k = 0; k < d; k++) {
            double unit = Math.pow(10, k % 5);
            for (int i = 0; i < n; i++) {
                real[i][k] *= scale * unit * (1 + i % 3);
                imaginary[i][k] *= scale * unit * (1 + i % 3);
            }
            for (int part = 0; part < 4; part++) {
                signals[part / 2][part % 2][k] /= unit;
            }
        }
        double[][] y = {measured(real, imaginary, signals[0], 0), measured(real, imaginary, signals[1], 0)};
        PhaseRetrieval retrieval = PhaseRetrieval.ofMatrix(real, imaginary);
        List<RetrievedSignal> found = retrieval.recoverAll(y);
        for (int s = 0; s < 2; s++) {
            assertThat(found.get(s).recovered()).isTrue();
            assertThat(error(found.get(s), signals[s])).isLessThan(1e-4);
            assertThat(retrieval.recover(y[s]).real()).isEqualTo(found.get(s).real());
        }
    }

    @Test
    void learnsTheNoiseAndPredictsItsError() {
        int d = 80;
        double[][] real = gaussian(5 * d, d);
        double[][] imaginary = gaussian(5 * d, d);
        double[][] x = gaussian(2, d);
        double deviation = Math.sqrt(Dense.dot(x[0], x[0]) + Dense.dot(x[1], x[1]));
        RetrievedSignal found =
                PhaseRetrieval.ofMatrix(real, imaginary).recover(measured(real, imaginary, x, 0.1 * deviation));
        assertThat(found.recovered()).isTrue();
        assertThat(found.noise()).isCloseTo(0.1, within(0.015));
        assertThat(found.error() / error(found, x)).isBetween(0.75, 1.3);
    }

    /** One of the sides is a prime, and the masks have unequal moduli. */
    @ParameterizedTest
    @CsvSource({"1, 37", "6, 7"})
    void recoversAnImageFromCodedDiffraction(int height, int width) {
        int size = height * width;
        double[][][] real = new double[5][][];
        double[][][] imaginary = new double[5][][];
        Arrays.setAll(real, mask -> gaussian(height, width));
        Arrays.setAll(imaginary, mask -> gaussian(height, width));
        double[][] cosines = new double[5 * size][size];
        double[][] sines = new double[5 * size][size];
        for (int i = 0; i < 5 * size; i++) {
            for (int k = 0; k < size; k++) {
                int down = (i % size / width) * (k / width);
                double angle = -2 * Math.PI * ((double) down / height + (double) (i % width) * (k % width) / width);
                double a = real[i / size][k / width][k % width];
                double b = imaginary[i / size][k / width][k % width];
                cosines[i][k] = a * Math.cos(angle) - b * Math.sin(angle);
                sines[i][k] = a * Math.sin(angle) + b * Math.cos(angle);
            }
        }
        double[][] x = gaussian(2, size);
        RetrievedSignal found = PhaseRetrieval.ofMasks(real, imaginary).recover(measured(cosines, sines, x, 0));
        assertThat(found.recovered()).isTrue();
        assertThat(error(found, x)).isLessThan(1e-4);
    }

    /** On both sides of the limits, with and without noise. */
    @Test
    void whatIsCalledRecoveredIsRight() {
        int recovered = 0;
        for (int trial = 0; trial < 60; trial++) {
            boolean complex = trial % 2 == 0;
            int d = random.nextInt(2, 14);
            int n = (int) (d * (complex ? 2 : 1) * random.nextDouble(0.8, 2.5));
            double[][] real = gaussian(n, d);
            double[][] imaginary = complex ? gaussian(n, d) : new double[n][d];
            double[][] x = {Dense.gaussian(d, random), complex ? Dense.gaussian(d, random) : new double[d]};
            RetrievedSignal found = (complex ? PhaseRetrieval.ofMatrix(real, imaginary) : PhaseRetrieval.ofMatrix(real))
                    .recover(measured(real, imaginary, x, trial % 3 == 0 ? 0.1 : 0));
            assertThat(found.real()).doesNotContain(Double.NaN);
            assertThat(found.recovered() ? error(found, x) : 0)
                    .as("trial %d", trial)
                    .isLessThan(0.25);
            recovered += found.recovered() ? 1 : 0;
        }
        assertThat(recovered).isBetween(20, 55);
    }

    @Test
    void intensitiesAndUnrelatedMagnitudesAreNotRecovered() {
        double[][] matrix = gaussian(1000, 6);
        double[] y = measured(matrix, new double[1000][6], gaussian(2, 6), 0);
        double[] x = Dense.gaussian(6, random);
        double[] squares = Arrays.stream(matrix)
                .mapToDouble(row -> Math.pow(Dense.dot(row, x), 2))
                .toArray();
        double[] unrelated =
                IntStream.range(0, 1000).mapToDouble(i -> y[(i + 1) % 1000]).toArray();
        assertThat(PhaseRetrieval.ofMatrix(matrix).recoverAll(new double[][] {squares, unrelated}))
                .noneMatch(RetrievedSignal::recovered);
    }

    @Test
    void anOperatorThatCannotFixASignalSaysWhy() {
        double[][] few = gaussian(10, 10);
        double[][] repeated = IntStream.range(0, 40)
                .mapToObj(i -> Dense.scaled(few[i % 10], i + 1))
                .toArray(double[][]::new);
        double[][] blind = gaussian(60, 10);
        double[][] split = gaussian(60, 10);
        for (int i = 0; i < 60; i++) {
            blind[i][3] = blind[i][4] - blind[i][7];
            Arrays.fill(split[i], 5 * (i % 2), 5 * (i % 2) + 5, 0);
        }
        double[][] x = {Dense.gaussian(10, random), new double[10]};
        Map.of("10 magnitudes", few, "10 distinct", repeated, "not see 1 of", blind, "2 parts", split)
                .forEach((reason, matrix) -> {
                    PhaseRetrieval retrieval = PhaseRetrieval.ofMatrix(matrix);
                    assertThat(retrieval.ambiguity().orElseThrow()).contains(reason);
                    assertThat(retrieval
                                    .recover(measured(matrix, new double[60][10], x, 0))
                                    .recovered())
                            .isFalse();
                });
        assertThat(PhaseRetrieval.ofMatrix(gaussian(60, 10), new double[60][10])
                        .ambiguity()
                        .orElseThrow())
                .contains("conjugate");
        assertThat(PhaseRetrieval.ofMatrix(gaussian(60, 10)).ambiguity()).isEmpty();
    }

    @Test
    void badInputIsRefusedWithItsSizes() {
        PhaseRetrieval retrieval = PhaseRetrieval.ofMatrix(gaussian(3, 2));
        assertThatThrownBy(() -> retrieval.recover(new double[4])).hasMessageContainingAll("4 magnitudes", "gives 3");
        assertThatThrownBy(() -> retrieval.recover(new double[] {1, -2, 3}))
                .hasMessageContainingAll("-2.0 at [1, 0]", "negative");
        assertThatThrownBy(() -> PhaseRetrieval.ofMatrix(new double[][] {{1, 2}, {3}}))
                .hasMessageContainingAll("(1,)", "(2,)");
        assertThatThrownBy(() -> PhaseRetrieval.ofMatrix(gaussian(3, 2), gaussian(2, 3)))
                .hasMessageContainingAll("(3, 2)", "(2, 3)");
        assertThatThrownBy(() -> PhaseRetrieval.ofMatrix(new double[][] {{1, Double.NaN}}))
                .hasMessageContaining("NaN at [0, 1]");
        assertThat(retrieval.recover(new double[3]).real()).containsOnly(0);
    }
}
