package io.github.indexfit;

import static io.github.indexfit.Planted.each;
import static io.github.indexfit.Planted.r2;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SparseNetworkTest {
    private static final String[] MASKS = {"[0, 1]", "[1, 2, 3]", "[4, 5]"};
    private static final SparseNetwork NETWORK = SparseNetwork.defaults();

    private final Planted planted = new Planted(11);

    private static double relu(double t) {
        return Math.max(t, 0);
    }

    private static double teacher(double[] x) {
        return 1
                + 0.5 * x[6]
                + relu(x[0] - x[1] + 0.3)
                - relu(0.8 * x[1] + x[2] - 0.7 * x[3])
                + relu(x[4] + x[5] - 0.5);
    }

    private Samples noisy(int rows, int width, ToDoubleFunction<double[]> truth, double noise) {
        double[][] x = planted.rows(rows, width);
        return Samples.of(x, each(x, row -> truth.applyAsDouble(row) + noise * planted.normal()));
    }

    private Samples taught(int rows, int width) {
        return noisy(rows, width, SparseNetworkTest::teacher, 0.1);
    }

    private double freshR2(IndexModel model, ToDoubleFunction<double[]> truth) {
        double[][] x = planted.rows(1000, model.featureNames().size());
        return r2(model.predict(x), each(x, truth));
    }

    private static List<String> masks(IndexModel model) {
        return neurons(model).stream()
                .map(term -> Arrays.toString(term.support()))
                .toList();
    }

    private static List<Term> neurons(IndexModel model) {
        return model.terms().stream().filter(term -> !term.isLinearPart()).toList();
    }

    private static int neuronWeights(IndexModel model) {
        return neurons(model).stream().mapToInt(term -> term.support().length).sum();
    }

    @Test
    void recoversNeuronsMasksAndLinearPartFromFewerRowsThanWeights() {
        IndexModel model = NETWORK.fit(taught(250, 100));
        assertThat(masks(model)).containsExactlyInAnyOrder(MASKS);
        assertThat(model.terms().get(3).support()).containsExactly(6);
        assertThat(freshR2(model, SparseNetworkTest::teacher)).isGreaterThan(0.998);
        assertThat(model.summary().converged()).isTrue();
        List<PathStep> path = model.summary().path();
        assertThat(path).anyMatch(step -> step.termCount() == 3 && step.weightCount() == 8 && step.deviance() < 0.015);
        assertThat(path.stream().map(step -> -step.weightCount()).toList())
                .isSorted()
                .endsWith(0);
    }

    /** On the inner split a dense network leads by far. The mask shows only once every row is used. */
    @Test
    void manyOverlappingNeuronsAreStillPrunedFromFewRows() {
        int exact = 0;
        for (int table = 0; table < 4; table++) {
            double[][] weights = new double[8][20];
            for (int j = 0; j < weights.length; j++) {
                for (int k = 0; k < 8; k++) {
                    weights[j][(5 * j + 3 * k + j / 4) % 20] =
                            Math.copySign(0.2 + 0.3 * planted.uniform(), planted.normal());
                }
            }
            ToDoubleFunction<double[]> truth = x -> IntStream.range(0, weights.length)
                    .mapToDouble(j -> (j % 2 == 0 ? 1 : -1) * relu(Planted.dot(weights[j], x) + (j - 3.5) / 8))
                    .sum();
            exact += neuronWeights(NETWORK.fit(noisy(450, 20, truth, 0.15))) == 64 ? 1 : 0;
        }
        assertThat(exact).isGreaterThanOrEqualTo(3);
    }

    @Test
    void exactDataIsFittedExactlyAndAnEmptyLinearPartIsLeftOut() {
        ToDoubleFunction<double[]> truth = x -> relu(x[0] + x[1]) + relu(x[2] - 2 * x[3]);
        IndexModel model = NETWORK.fit(noisy(200, 10, truth, 0));
        assertThat(model.terms()).hasSize(2).noneMatch(Term::isLinearPart);
        assertThat(freshR2(model, truth)).isCloseTo(1, within(1e-10));
    }

    @Test
    void noiseAndLinesGiveNoNeurons() {
        assertThat(masks(NETWORK.fit(noisy(300, 10, x -> 0, 1)))).isEmpty();
        IndexModel line = NETWORK.fit(noisy(300, 10, x -> x[0] - x[4], 0.3));
        assertThat(line.terms()).singleElement().matches(Term::isLinearPart);
        assertThat(line.summary().warnings()).anyMatch(warning -> warning.contains("no neurons"));
    }

    @Test
    void manySmallEffectsAreShrunkenRatherThanCut() {
        double[] w = planted.direction(40);
        ToDoubleFunction<double[]> truth = x -> Planted.dot(x, w);
        // Least squares on 40 features and 200 rows has an R² near 0.75; few weights could pay the price of pruning.
        assertThat(freshR2(NETWORK.fit(noisy(200, 40, truth, 1)), truth)).isGreaterThan(0.7);
    }

    @Test
    void aGivenMaskIsKeptInItsOrder() {
        boolean[][] mask = new boolean[4][8];
        int[][] features = {{4, 5}, {0, 1}, {6, 7}, {1, 2, 3}};
        for (int j = 0; j < mask.length; j++) {
            for (int feature : features[j]) {
                mask[j][feature] = true;
            }
        }
        IndexModel model = NETWORK.withMask(mask).fit(taught(400, 8));
        assertThat(masks(model)).containsExactly("[4, 5]", "[0, 1]", "[6, 7]", "[1, 2, 3]");
        assertThat(freshR2(model, SparseNetworkTest::teacher)).isGreaterThan(0.998);
    }

    @Test
    void sizesCanBeSet() {
        Samples samples = taught(400, 8);
        assertThat(neurons(NETWORK.withTerms(2).fit(samples))).hasSize(2);
        assertThat(neurons(NETWORK.withTerms(5).fit(samples))).hasSize(5);
        assertThat(neuronWeights(NETWORK.withKeep(4).fit(samples))).isEqualTo(4);
        assertThat(neuronWeights(NETWORK.withKeep(12).fit(samples))).isEqualTo(12);
        assertThat(neuronWeights(NETWORK.withTerms(3).withKeepAll().fit(samples)))
                .isEqualTo(24);
        IndexModel tight = NETWORK.withTerms(3).withKeep(3).fit(samples);
        assertThat(neurons(tight)).hasSize(3).allMatch(term -> term.support().length == 1);
    }

    @Test
    void linearFeaturesStayOutOfNeuronsAndAreNeverPruned() {
        Samples samples = taught(400, 8).withFeatureNames(List.of("a", "b", "c", "d", "e", "f", "g", "idle"));
        IndexModel model = NETWORK.withLinear(List.of("a", "idle")).fit(samples);
        assertThat(neurons(model)).isNotEmpty().allMatch(term -> term.weights()[0] == 0 && term.weights()[7] == 0);
        assertThat(model.terms().get(model.terms().size() - 1).support()).contains(0, 7);
        assertThatThrownBy(() -> NETWORK.withLinear(List.of("a"))
                        .withMask(new boolean[][] {{true, false, false, false, false, false, false, false}})
                        .fit(samples))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("row 1");
    }

    @Test
    void aSmoothActivationIsRecovered() {
        ToDoubleFunction<double[]> truth = x -> Math.tanh(2 * x[0] - x[1] + 0.5) - 0.7 * Math.tanh(x[2] + 2 * x[3]);
        IndexModel model = NETWORK.withLink(Link.of("tanh")).fit(noisy(400, 8, truth, 0.05));
        assertThat(masks(model)).containsExactlyInAnyOrder("[0, 1]", "[2, 3]");
        assertThat(freshR2(model, truth)).isGreaterThan(0.999);
    }

    @Test
    void countsAndOutcomesFollowTheirMeans() {
        double[][] x = planted.rows(1500, 5);
        ToDoubleFunction<double[]> rate = row -> Math.exp(2 - relu(row[0] + row[1]));
        IndexModel counts = NETWORK.withFamily(Family.POISSON)
                .fit(Samples.of(x, each(x, row -> planted.poisson(rate.applyAsDouble(row)))));
        assertThat(freshR2(counts, rate)).isGreaterThan(0.98);
        ToDoubleFunction<double[]> chance = row -> 1 / (1 + Math.exp(2 - 2 * Math.abs(row[0] + row[1])));
        IndexModel outcomes = NETWORK.withFamily(Family.BINOMIAL)
                .fit(Samples.of(x, each(x, row -> planted.uniform() < chance.applyAsDouble(row) ? 1 : 0)));
        assertThat(freshR2(outcomes, chance)).isGreaterThan(0.93);
    }

    @Test
    void aRobustFitIgnoresGrossErrors() {
        Samples samples = noisy(500, 8, x -> planted.uniform() < 0.1 ? 30 : teacher(x), 0.1);
        assertThat(freshR2(NETWORK.withRobust(true).fit(samples), SparseNetworkTest::teacher))
                .isGreaterThan(0.995);
    }

    @Test
    void threadsDoNotChangeTheBits() {
        Samples samples = noisy(450, 12, x -> Math.sin(2 * x[0]) + x[1] * x[2], 0.3);
        double[][] x = planted.rows(20, 12);
        assertThat(NETWORK.withThreads(4).fit(samples).predict(x))
                .containsExactly(NETWORK.withThreads(1).fit(samples).predict(x));
    }

    @Test
    void tinyAndDegenerateDataGiveFiniteModels() {
        for (SparseNetwork network : List.of(
                NETWORK,
                NETWORK.withTerms(2),
                NETWORK.withKeepAll(),
                NETWORK.withKeep(2),
                NETWORK.withMask(new boolean[][] {{true, true, false}}))) {
            for (int rows : new int[] {2, 5, 13, 30}) {
                assertThat(network.fit(noisy(rows, 3, x -> relu(x[0]), 0.1)).predict(new double[] {1, 0, 0}))
                        .isFinite();
            }
            assertThat(network.fit(noisy(40, 3, x -> 7, 0)).predict(new double[] {1, 2, 3}))
                    .isEqualTo(7);
        }
        double[] y = each(planted.rows(40, 1), row -> row[0]);
        IndexModel flat = NETWORK.fit(Samples.of(new double[40][3], y));
        assertThat(flat.terms()).isEmpty();
        assertThat(flat.intercept()).isCloseTo(Arrays.stream(y).average().orElseThrow(), within(1e-6));
    }

    @Test
    void findsNeuronsThatUseEveryFeatureWhereRowsArePlentiful() {
        double[][] w = {planted.direction(60), planted.direction(60), planted.direction(60)};
        ToDoubleFunction<double[]> truth =
                x -> relu(Planted.dot(x, w[0]) + 0.3) - relu(Planted.dot(x, w[1])) + relu(Planted.dot(x, w[2]) - 0.4);
        IndexModel model = NETWORK.fit(noisy(8000, 60, truth, 0.3));
        assertThat(neurons(model)).hasSize(3);
        for (double[] direction : w) {
            assertThat(neurons(model)).anyMatch(neuron -> Planted.overlap(neuron.weights(), direction) > 0.99);
        }
        assertThat(freshR2(model, truth)).isGreaterThan(0.99);
    }

    @Test
    void keepsTheExactMaskWhereRowsArePlentiful() {
        assertThat(masks(NETWORK.fit(taught(6000, 30)))).containsExactlyInAnyOrder(MASKS);
    }

    @Test
    void weightsAndOffsetsReachTheNeurons() {
        double[][] x = planted.rows(1200, 8);
        double[] offsets = each(x, row -> 3 * planted.normal());
        double[] weights = each(x, row -> planted.uniform() < 0.2 ? 0 : 0.5 + planted.uniform());
        double[] y = new double[x.length];
        Arrays.setAll(y, i -> weights[i] == 0 ? 100 : offsets[i] + teacher(x[i]) + 0.1 * planted.normal());
        IndexModel model = NETWORK.withSparse(true)
                .fit(Samples.of(x, y).withWeights(weights).withOffsets(offsets));
        assertThat(masks(model)).containsExactlyInAnyOrder(MASKS);
    }
}
