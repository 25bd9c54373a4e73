package io.github.indexfit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.internal.linalg.Dense;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Iterates are compared with the papers' updates, written out here. */
class PublishedControlsTest {
    private static final int ROWS = 3000;
    private static final double[] TRUTH = {0.6, 0, -0.8, 0};
    private static final double[][] NEURONS = {{1, 0.5, 0, 0}, {0, -0.5, 1, 0}};

    private final SplittableRandom random = new SplittableRandom(5);
    private final double[][] x =
            Stream.generate(() -> Dense.gaussian(4, random)).limit(ROWS).toArray(double[][]::new);
    private final List<Iterate> trace = new ArrayList<>();

    private double[] labels(ToDoubleFunction<double[]> function) {
        return Arrays.stream(x).mapToDouble(function).toArray();
    }

    private SingleIndex single(String link) {
        return SingleIndex.defaults()
                .withMethod(FitMethod.PAPER)
                .withLink(Link.of(link))
                .withTrace(trace::add);
    }

    private SparseNetwork network() {
        return SparseNetwork.defaults().withMethod(FitMethod.PAPER).withTrace(trace::add);
    }

    private static double output(double[][] w, double[] row) {
        return (Math.max(0, Dense.dot(w[0], row)) + Math.max(0, Dense.dot(w[1], row))) / 2;
    }

    private Samples networkSamples() {
        return Samples.of(x, labels(row -> output(NEURONS, row)));
    }

    @Test
    void aStepOnTheSphereIsThePublishedUpdate() {
        // The link z² standardises to he₂, and its labels have the deviation √2.
        double[] y = labels(row -> Math.pow(Dense.dot(row, TRUTH), 2));
        double[] w = {0.5, 0.5, -0.5, 0.5};
        single("z^2")
                .withStart(Dense.scaled(w, 3))
                .withSteps(1)
                .withStepSize(0.07)
                .fit(Samples.of(x, y));
        double mean = Arrays.stream(y).average().orElseThrow();
        double[] next = w.clone();
        double loss = 0;
        for (int i = 0; i < ROWS; i++) {
            double z = Dense.dot(w, x[i]);
            loss += Math.pow(y[i] - z * z, 2) / ROWS;
            for (int k = 0; k < 4; k++) {
                next[k] += 0.07 * 2 * (y[i] - mean) * z * (x[i][k] - z * w[k]) / ROWS;
            }
        }
        assertThat(trace).extracting(Iterate::stage).containsExactly("descent", "descent", "result");
        assertThat(trace.get(0).loss()).isCloseTo(loss, within(1e-10));
        assertThat(trace.get(1).weights()[0]).containsExactly(Dense.unit(next), within(1e-9));
    }

    @Test
    void aChosenDegreePassesOverAFaintCoefficient() {
        Samples samples = Samples.of(x, labels(row -> {
            double z = Dense.dot(row, TRUTH);
            return (z * z * z - 3 * z) / Math.sqrt(6) + 0.002 * z;
        }));
        SingleIndex estimator = single("he3(z)+0.002*z");
        assertThat(estimator.fit(samples).summary().warnings()).anyMatch(warning -> warning.contains("--degree 3"));
        assertThat(Dense.dot(estimator.withDegree(3).fit(samples).terms().get(0).weights(), TRUTH))
                .isGreaterThan(0.97);
        assertThatThrownBy(() -> estimator.withDegree(2).fit(samples))
                .hasMessageContainingAll("--degree 2", "degree 3");
    }

    @Test
    void freshBatchesTakeTheGivenStepsFromARandomStart() {
        Samples samples = Samples.of(x, labels(row -> Math.max(0, Dense.dot(row, TRUTH))));
        SingleIndex estimator =
                single("relu").withRandomStart().withFreshBatches(true).withStepSize(0.3);
        double[] found = estimator.withSteps(8).fit(samples).terms().get(0).weights();
        assertThat(trace).hasSize(10);
        assertThat(Dense.dot(found, TRUTH)).isGreaterThan(0.98);
        assertThatThrownBy(() -> estimator.withSteps(5000).fit(samples))
                .hasMessageContainingAll("3000 rows", "5000 steps");
        assertThatThrownBy(() -> estimator.withStart(new double[3]).fit(samples))
                .hasMessageContainingAll("(1, 3)", "(1, 4)");
        assertThatThrownBy(() -> estimator.withStart(new double[4]).fit(samples))
                .hasMessageContaining("zeros");
    }

    @Test
    void heavyBallStepsAreThePublishedUpdate() {
        double[][] start = {{0.7, 0.1, 0.2, 0.1}, {0.1, -0.2, 0.6, -0.3}};
        IndexModel model = network()
                .withStart(start)
                .withKeepAll()
                .withSteps(3)
                .withStepSize(1.5)
                .withMomentum(0.3)
                .fit(networkSamples());
        assertThat(trace).extracting(Iterate::step).containsExactly(0, 1, 2, 3, 0);
        double[][] previous = start;
        double[][] w = start;
        for (int step = 1; step <= 3; step++) {
            double[][] next = new double[2][4];
            for (int j = 0; j < 2; j++) {
                for (int k = 0; k < 4; k++) {
                    next[j][k] = w[j][k] + 0.3 * (w[j][k] - previous[j][k]);
                    for (double[] row : x) {
                        double error = output(w, row) - output(NEURONS, row);
                        next[j][k] -= Dense.dot(w[j], row) > 0 ? 1.5 * error * row[k] / (2 * ROWS) : 0;
                    }
                }
                assertThat(trace.get(step).weights()[j]).containsExactly(next[j], within(1e-12));
            }
            previous = w;
            w = next;
        }
        assertThat(model.predict(x[1])).isCloseTo(output(w, x[1]), within(1e-12));
        assertThat(model.summary().converged()).isFalse();
    }

    @Test
    void rewindingRetrainsTheMaskFromTheOriginalWeights() {
        double[][] start = {{0.7, 0.1, 0.2, 0.1}, {0.1, -0.2, 0.6, -0.3}};
        IndexModel model = network()
                .withStart(start)
                .withSteps(80)
                .withKeep(4)
                .withOneShotPruning(true)
                .withRewind(true)
                .fit(networkSamples());
        assertThat(trace.get(81).stage()).isEqualTo("pruned to 4 weights");
        assertThat(trace.get(81).weights()).isDeepEqualTo(new double[][] {{0.7, 0.1, 0, 0}, {0, -0.2, 0.6, 0}});
        assertThat(model.summary().converged()).isTrue();
    }

    @Test
    void aStepThatIsTooLongIsReportedAndSavesNoInfinity() {
        IndexModel model =
                network().withTerms(2).withKeepAll().withStepSize(1e8).fit(networkSamples());
        assertThat(model.summary().converged()).isFalse();
        assertThat(model.summary().warnings()).anyMatch(warning -> warning.contains("diverged"));
        assertThat(model.predict(x[0])).isFinite();
    }

    @Test
    void aTraceChangesNoResultAndNeedsThePublishedMethod() {
        Samples samples = networkSamples();
        SparseNetwork plain = SparseNetwork.defaults()
                .withMethod(FitMethod.PAPER)
                .withTerms(2)
                .withKeep(4);
        assertThat(plain.withTrace(trace::add).fit(samples).predict(x))
                .isEqualTo(plain.fit(samples).predict(x));
        assertThat(trace.get(0).stage()).isEqualTo("tensor start");
        assertThatThrownBy(() -> SingleIndex.defaults().withTrace(trace::add).fit(samples))
                .hasMessageContaining("--method paper");
    }

    @Test
    void aLinkGivesItsKnownExpansion() {
        // z³ = √6 he₃ + 3 he₁, and E (3z²)² = 27.
        HermiteExpansion cube = Link.of("z^3").expansion();
        assertThat(cube.coefficients()[1]).isCloseTo(3 / Math.sqrt(15), within(1e-9));
        assertThat(cube.coefficients()[3]).isCloseTo(Math.sqrt(6 / 15.0), within(1e-9));
        assertThat(cube.slopeEnergy()).isCloseTo(27 / 15.0, within(1e-6));
        assertThat(List.of(cube.exponent(), Link.of("cos").expansion().exponent()))
                .containsExactly(1, 2);
        assertThat(cube.rowsNeeded(50, FitMethod.AUTO)).isLessThan(cube.rowsNeeded(50, FitMethod.PAPER));
        assertThatThrownBy(() -> Link.learned().expansion()).hasMessageContaining("learned");
    }
}
