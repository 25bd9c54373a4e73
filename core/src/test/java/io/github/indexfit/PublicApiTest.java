package io.github.indexfit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class PublicApiTest {
    private static final double[][] X = features();
    private static final double[] Y = labels(PublicApiTest::truth);
    private static final Samples SAMPLES = Samples.of(X, Y).withFeatureNames(List.of("a", "b", "c"));
    private static final IndexModel MODEL = SingleIndex.defaults().fit(SAMPLES.withTargetName("dose"));

    @Test
    void aSingleIndexFindsThePlantedModel() {
        Term term = MODEL.terms().get(0);
        assertThat(term.weights()).containsExactly(new double[] {0.8, -0.6, 0}, within(0.02));
        assertThat(term.standardErrors()).isPresent();
        assertThat(MODEL.targetName()).isEqualTo("dose");
        assertThat(MODEL.summary().heldOut().orElseThrow().r2())
                .isGreaterThan(MODEL.summary().linearHeldOut().orElseThrow().r2());
        double[] row = {0.5, -0.25, 1};
        assertThat(MODEL.predict(row)).isCloseTo(truth(row), within(0.04));
        double index = MODEL.indices(new double[][] {row})[0][0];
        assertThat(MODEL.intercept() + term.linkAt(index)).isCloseTo(MODEL.predict(row), within(1e-12));
        double[] ends = MODEL.intervals(new double[][] {row}, 0.9)[0];
        assertThat(truth(row)).isBetween(ends[0], ends[1]);
        assertThat(MODEL.predict(new double[] {Double.NaN, 0, 0})).isNaN();
    }

    @Test
    void rowsKeepTheirOrderAcrossBlocks() {
        double[][] many = new double[40_000][];
        Arrays.setAll(many, i -> X[i % X.length]);
        assertThat(MODEL.predict(many)[39_999]).isCloseTo(MODEL.predict(many[39_999]), within(1e-12));
        double[] labels = MODEL.predict(many);
        labels[39_999] += 1;
        double[] weights = new double[many.length];
        weights[0] = 3;
        weights[39_999] = 1;
        assertThat(MODEL.score(Samples.of(many, labels).withWeights(weights)).mae())
                .isCloseTo(0.25, within(1e-9));
    }

    @Test
    void scoringMatchesColumnsByName() {
        double[][] shuffled =
                Arrays.stream(X).map(x -> new double[] {x[2], 7, x[1], x[0]}).toArray(double[][]::new);
        Samples other = Samples.of(shuffled, Y).withFeatureNames(List.of("c", "extra", "b", "a"));
        assertThat(MODEL.score(other).r2()).isCloseTo(MODEL.summary().fitted().r2(), within(1e-12));
        refused(() -> MODEL.score(SAMPLES.withFeatureNames(List.of("a", "b", "d"))), "lack: \"c\"");
    }

    @Test
    void offsetsAreFittedAndThenRequired() {
        double[] offsets = Arrays.stream(X).mapToDouble(x -> 10 * x[2] * x[2]).toArray();
        Samples shifted =
                Samples.of(X, labels(x -> truth(x) + 10 * x[2] * x[2])).withOffsets(offsets);
        IndexModel model = SingleIndex.defaults().withLink(Link.of("tanh")).fit(shifted);
        assertThat(model.predict(new double[][] {{0, 0, 0}}, new double[] {5})[0])
                .isCloseTo(5, within(0.03));
        refused(() -> model.predict(X), "offset");
        refused(() -> model.score(SAMPLES), "offset");
    }

    @Test
    void severalIndicesSpanThePlantedPlane() {
        IndexModel model =
                MultiIndex.defaults().withTerms(2).fit(Samples.of(X, labels(x -> x[0] * x[0] + Math.tanh(2 * x[1]))));
        double[][] basis = model.basis();
        assertThat(basis).hasDimensions(2, 3);
        assertThat(Math.hypot(basis[0][2], basis[1][2])).isLessThan(0.03);
    }

    @Test
    void aNetworkKeepsToItsMask() {
        IndexModel model = SparseNetwork.defaults()
                .withMask(new boolean[][] {{true, false, true}})
                .withKeepAll()
                .withMethod(FitMethod.PAPER)
                .fit(Samples.of(X, labels(x -> Math.max(0, x[0] + x[2]))));
        assertThat(model.terms().stream().filter(term -> !term.isLinearPart()))
                .singleElement()
                .satisfies(neuron -> assertThat(neuron.support()).containsExactly(0, 2));
    }

    @Test
    void optionsAreImmutableAndReachTheFit() {
        SparseNetwork plain = SparseNetwork.defaults();
        SparseNetwork published = plain.withMethod(FitMethod.PAPER)
                .withMomentum(0)
                .withOneShotPruning(true)
                .withRewind(true)
                .withFreshBatches(true);
        assertThat(plain).hasToString("SparseNetwork{model=network}");
        assertThat(published.toString())
                .contains("method=paper", "momentum=0.0", "pruning=one-shot", "rewind=true", "fresh-batches=true");
        refused(() -> plain.withRewind(true).fit(SAMPLES), "rewind");
        refused(() -> plain.withTerms(0), "terms");
        refused(() -> Link.of("z +"), "character");
        assertThat(Link.of(" Monotone")).isEqualTo(Link.monotone());
    }

    @Test
    void arraysAreCopiedInAndOut() {
        double[][] x = {{1, 0, 0}, {0, 1, 0}};
        Samples samples = Samples.of(x, MODEL.predict(x));
        x[0][0] = 99;
        MODEL.terms().get(0).weights()[0] = 99;
        MODEL.terms().get(0).support()[0] = 99;
        assertThat(MODEL.score(samples).rmse()).isLessThan(1e-12);
    }

    @Test
    void badArraysAreRefusedWithTheirPlace() {
        double[] two = {1, 2};
        Samples pair = Samples.of(new double[][] {two, two}, two);
        refused(() -> Samples.of(new double[0][], new double[0]), "no rows");
        refused(() -> Samples.of(new double[][] {two, {1}}, two), "x[1] has 1 values");
        refused(() -> Samples.of(new double[][] {two, {1, Double.NaN}}, two), "x[1][1] is NaN");
        refused(() -> Samples.of(new double[][] {two}, two), "y has 2 values");
        refused(() -> pair.withWeights(new double[] {1, -1}), "weights[1]");
        refused(() -> pair.withWeights(new double[2]), "All weights are 0");
        refused(() -> pair.withOffsets(new double[] {Double.NaN, 0}), "offsets[0]");
        refused(() -> pair.withGroups(new long[3]), "groups has 3");
        refused(() -> pair.withFeatureNames(List.of("a", "a")), "repeated");
        refused(() -> MODEL.predict(two), "3 are needed");
        refused(() -> MODEL.predict(new double[] {0, Double.POSITIVE_INFINITY, 0}), "x[0][1]");
    }

    private static double truth(double[] x) {
        return Math.tanh(1.6 * x[0] - 1.2 * x[1]);
    }

    private static double[][] features() {
        Random random = new Random(1);
        double[][] x = new double[400][];
        Arrays.setAll(x, i -> new double[] {random.nextGaussian(), random.nextGaussian(), random.nextGaussian()});
        return x;
    }

    private static double[] labels(ToDoubleFunction<double[]> truth) {
        Random noise = new Random(2);
        return Arrays.stream(X)
                .mapToDouble(x -> truth.applyAsDouble(x) + 0.05 * noise.nextGaussian())
                .toArray();
    }

    private static void refused(ThrowingCallable call, String message) {
        assertThatThrownBy(call).isInstanceOf(InvalidInputException.class).hasMessageContaining(message);
    }
}
