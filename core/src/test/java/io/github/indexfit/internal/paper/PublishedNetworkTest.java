package io.github.indexfit.internal.paper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.model.Estimate;
import io.github.indexfit.internal.model.Summary;
import io.github.indexfit.internal.moment.GaussianRows;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.Option;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PublishedNetworkTest {
    static final FitOptions PAPER =
            FitOptions.defaults().with(Option.MODEL, "network").with(Option.METHOD, "paper");

    /** Unit neurons with r entries of similar size, no two of them close. */
    record Teacher(double[][] w) {
        static Teacher draw(int d, int neurons, int r, SplittableRandom random) {
            double[][] w = new double[neurons][];
            for (int j = 0; j < neurons; ) {
                double[] row = new double[d];
                random.ints(0, d)
                        .distinct()
                        .limit(r)
                        .forEach(k -> row[k] = random.nextDouble(0.5, 1.5) * (random.nextBoolean() ? 1 : -1));
                double[] unit = Dense.unit(row);
                if (Arrays.stream(w, 0, j).allMatch(other -> Math.abs(Dense.dot(other, unit)) <= 0.7)) {
                    w[j++] = unit;
                }
            }
            return new Teacher(w);
        }

        GaussianRows sample(int n, double noise, SplittableRandom random) {
            return GaussianRows.draw(
                    n,
                    w[0].length,
                    random,
                    x -> noise * random.nextGaussian()
                            + Arrays.stream(w)
                                    .mapToDouble(row -> Math.max(0, Dense.dot(row, x)))
                                    .average()
                                    .orElseThrow());
        }

        boolean[][] mask() {
            boolean[][] mask = new boolean[w.length][w[0].length];
            for (int j = 0; j < w.length; j++) {
                for (int k = 0; k < w[j].length; k++) {
                    mask[j][k] = w[j][k] != 0;
                }
            }
            return mask;
        }

        int[][] inputs() {
            return Arrays.stream(w)
                    .map(row -> IntStream.range(0, row.length)
                            .filter(k -> row[k] != 0)
                            .toArray())
                    .toArray(int[][]::new);
        }

        /** The worst distance from a true neuron to the nearest fitted one that has its mask. */
        double error(Predictor model) {
            double worst = 0;
            for (int j = 0; j < w.length; j++) {
                double nearest = Double.POSITIVE_INFINITY;
                for (IndexTerm term : model.terms()) {
                    if (Arrays.equals(term.support(), inputs()[j])) {
                        double[] found = term.dense(w[j].length);
                        nearest = Math.min(nearest, Dense.dot(found, found) - 2 * Dense.dot(found, w[j]) + 1);
                    }
                }
                worst = Math.max(worst, nearest);
            }
            return Math.sqrt(worst);
        }
    }

    @ParameterizedTest
    @CsvSource({"500,5,10,250,0.5", "20,8,4,500,0.5", "8,3,8,600,0.5", "30,3,5,300,0"})
    void aGivenMaskRecoversNoiselessWeights(int d, int neurons, int r, int n, double momentum) {
        for (int seed = 0; seed < 3; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            Teacher teacher = Teacher.draw(d, neurons, r, random);
            Estimate fit = PublishedNetwork.estimate(
                    teacher.sample(n, 0, random).rows(),
                    PAPER.with(Option.MASK, teacher.mask()).with(Option.MOMENTUM, momentum));
            assertThat(teacher.error(fit.predictor())).isLessThan(1e-6);
            assertThat(fit.warnings()).isEmpty();
            assertThat(fit.converged()).isTrue();
        }
    }

    @ParameterizedTest
    @CsvSource({"15,iterative,false", "15,one-shot,false", "15,iterative,true", "auto,iterative,false"})
    void pruningFindsTheMask(String keep, String pruning, boolean rewind) {
        SplittableRandom random = new SplittableRandom(7);
        Teacher teacher = Teacher.draw(20, 3, 5, random);
        GaussianRows data = teacher.sample(1000, 0.03, random);
        FitOptions options = PAPER.with(Option.TERMS, 3)
                .with(Option.KEEP, keep)
                .with(Option.PRUNING, pruning)
                .with(Option.REWIND, rewind);
        Estimate fit = PublishedNetwork.estimate(data.rows(), options);
        assertThat(teacher.error(fit.predictor())).isLessThan(0.03);
        assertThat(fit.path().stream().map(Summary.PathPoint::weights))
                .startsWith(60, pruning.equals("one-shot") ? 15 : 48)
                .endsWith(15);
        assertArrayEquals(
                fit.predictor().terms().get(0).weights(),
                PublishedNetwork.estimate(data.rows(3), options)
                        .predictor()
                        .terms()
                        .get(0)
                        .weights());
    }

    @ParameterizedTest
    @CsvSource({"10,10", "24,8"})
    void momentStartsApproachTheTruthWithNoDescent(int d, int r) {
        SplittableRandom random = new SplittableRandom(3);
        Teacher teacher = Teacher.draw(d, 3, r, random);
        Rows rows = teacher.sample(40_000, 0, random).rows();
        assertThat(teacher.error(MomentStarts.of(rows, teacher.inputs(), 0).model()))
                .isLessThan(0.15);
    }

    @ParameterizedTest
    @CsvSource({"true", "false"})
    void manyRowsAreUsedInFreshSubsetsOrSearchedInPart(boolean fresh) {
        SplittableRandom random = new SplittableRandom(4);
        Teacher teacher = Teacher.draw(8, 2, 3, random);
        Estimate fit = PublishedNetwork.estimate(
                teacher.sample(fresh ? 4000 : 41_000, fresh ? 0 : 0.02, random).rows(),
                PAPER.with(Option.MASK, teacher.mask()).with(Option.FRESH_BATCHES, fresh));
        assertThat(teacher.error(fit.predictor())).isLessThan(0.003);
        assertThat(fit.converged()).isTrue();
    }

    @Test
    void theGradientMatchesFiniteDifferencesOnSparseAndDenseNeurons() {
        SplittableRandom random = new SplittableRandom(5);
        Rows rows = GaussianRows.draw(300, 20, random, x -> x[0]).rows();
        int[][] inputs = {{1, 7}, {0, 2, 3, 7, 9, 19}, IntStream.range(0, 20).toArray()};
        PlainNetwork network = PlainNetwork.random(inputs, 1, random);
        double[][] along = PlainNetwork.random(inputs, 1, random).weights();
        double rise = LabelMoments.loss(rows, network.plus(1e-7, along).model())
                - LabelMoments.loss(rows, network.plus(-1e-7, along).model());
        double[][] gradient = NetworkGradient.at(network, rows).gradient();
        double slope = IntStream.range(0, 3)
                .mapToDouble(j -> Dense.dot(gradient[j], along[j]))
                .sum();
        assertEquals(rise / 4e-7, slope, 1e-7);
    }

    @Test
    void pruningLeavesEveryNeuronAWeight() {
        PlainNetwork network =
                new PlainNetwork(new int[][] {{0, 1, 2}, {1, 2}}, new double[][] {{5, -9, 7}, {0.1, -0.2}});
        assertArrayEquals(new int[][] {{1, 2}, {2}}, network.largest(3));
    }

    @ParameterizedTest
    @CsvSource({"200,1,1,poor", "200,0,1,poor", "200,1,1e6,Feature 1", "2,1,1,Too few rows"})
    void hopelessDataGivesFiniteWeightsAndSaysSo(int n, double noise, double scale, String warning) {
        SplittableRandom random = new SplittableRandom(6);
        GaussianRows data = GaussianRows.draw(n, 4, random, x -> noise * random.nextGaussian());
        Arrays.setAll(data.x(), i -> Dense.scaled(data.x()[i], scale));
        Estimate fit = PublishedNetwork.estimate(data.rows(), PAPER.with(Option.TERMS, 2));
        assertThat(fit.converged()).isFalse();
        assertThat(String.join(" ", fit.warnings())).contains(warning);
        assertThat(fit.predictor().terms())
                .allMatch(term -> Arrays.stream(term.weights()).allMatch(Double::isFinite));
    }

    @Test
    void impossibleRequestsAreRefused() {
        Rows rows = GaussianRows.draw(50, 3, new SplittableRandom(1), x -> x[0]).rows();
        assertThatThrownBy(() -> PublishedNetwork.estimate(rows, PAPER.with(Option.TERMS, 4)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("4 neurons share 3");
        assertThatThrownBy(() ->
                        PublishedNetwork.estimate(rows, PAPER.with(Option.MASK, new boolean[][] {{true, false}})))
                .hasMessageContaining("has 2 entries, but the data has 3");
        assertThatThrownBy(() -> PublishedNetwork.estimate(
                        rows, PAPER.with(Option.TERMS, 2).with(Option.FRESH_BATCHES, true)))
                .hasMessageContaining("at least 600 rows");
    }
}
