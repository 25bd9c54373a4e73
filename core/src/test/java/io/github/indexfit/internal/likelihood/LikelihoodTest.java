package io.github.indexfit.internal.likelihood;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.indexfit.Family;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.expression.NumericFormula;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs on every entry of the registry. The expected derivatives are central differences of the loss. */
public class LikelihoodTest {
    private static final double[] LABELS = {0, 1, 1, 0, 3, 0.25, -2, 7};
    private static final double STEP = 1e-5;

    /** The loss of every family with one predictor, and the robust one. */
    public static List<Loss> losses() {
        return Stream.concat(
                        Arrays.stream(Family.values()).map(Loss::deviance).filter(loss -> loss.predictors() == 1),
                        Stream.of(Loss.robust(0.3)))
                .toList();
    }

    /** Labels of several kinds, less those that the likelihood refuses. */
    public static double[] labels(Likelihood likelihood) {
        return Arrays.stream(LABELS)
                .filter(y -> !likelihood.range().excludes(y))
                .toArray();
    }

    /** The score and the curvature of row 1 of a block, in which it has this weight; null for none. */
    private static double[] derivatives(Likelihood likelihood, double y, double eta, double @Nullable [] weights) {
        Block block =
                Block.of(0, 2, 0, new double[0], new double[] {Double.NaN, y}).withWeights(weights);
        double[] score = new double[1];
        double[] curvature = new double[1];
        likelihood.differentiate(block, 1, 1, new double[] {eta}, score, curvature);
        return new double[] {score[0], curvature[0]};
    }

    @ParameterizedTest
    @MethodSource("losses")
    void theScoreIsMinusHalfTheSlopeOfTheLoss(Loss loss) {
        Likelihood likelihood = loss.likelihood();
        assertThat(labels(likelihood)).isNotEmpty();
        for (double y : labels(likelihood)) {
            for (double eta = -3.1; eta < 3; eta += 0.7) {
                double slope = (likelihood.loss(y, eta + STEP) - likelihood.loss(y, eta - STEP)) / (2 * STEP);
                assertThat(derivatives(likelihood, y, eta, null)[0]).isCloseTo(-slope / 2, within(1e-7));
                assertThat(derivatives(likelihood, y, eta, new double[] {9, 2.5})[0])
                        .isCloseTo(-2.5 * slope / 2, within(1e-7));
            }
        }
    }

    /** The score is linear in y, so its expected slope is its slope at y = μ. A robust loss is checked at every y. */
    @ParameterizedTest
    @MethodSource("losses")
    void theCurvatureIsTheExpectedSlopeOfTheScore(Loss loss) {
        Likelihood likelihood = loss.likelihood();
        double[] weights = {9, 2.5};
        assumeTrue(
                likelihood.predictsMean(),
                "the curvature of a quantile is a density, which FamiliesTest checks by its standard errors");
        for (double eta = -3.1; eta < 3; eta += 0.7) {
            for (double y : loss.robust() ? labels(likelihood) : new double[] {likelihood.mean(eta)}) {
                double slope = (derivatives(likelihood, y, eta - STEP, weights)[0]
                                - derivatives(likelihood, y, eta + STEP, weights)[0])
                        / (2 * STEP);
                double working = derivatives(likelihood, y, eta, weights)[1];
                assertThat(working).isPositive();
                assertThat(likelihood.sandwichCurvature(working, 2.5)).isCloseTo(slope, within(1e-6));
                assertThat(derivatives(likelihood, y, eta, null)[1]).isCloseTo(working / 2.5, within(1e-12));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("losses")
    void theTotalSumsWeightedRowsAndSkipsThoseOfWeightZero(Loss loss) {
        Likelihood likelihood = loss.likelihood();
        double y = labels(likelihood)[1];
        Block block = Block.of(0, 3, 0, new double[0], new double[] {Double.NaN, y, y});
        double first = likelihood.loss(y, 0.4);
        double second = likelihood.loss(y, -40);
        assertThat(likelihood.total(block, 1, 2, new double[] {0.4, -40}))
                .isCloseTo(first + second, withinPercentage(1e-10));
        assertThat(likelihood.total(block.withWeights(new double[] {0, 2, 3}), 0, 3, new double[] {0, 0.4, -40}))
                .isCloseTo(2 * first + 3 * second, withinPercentage(1e-10));
    }

    @ParameterizedTest
    @EnumSource
    void anInverseLinkAgreesWithItsInverseAndItsSlope(InverseLink link) {
        for (double eta = -3.1; eta < 3; eta += 0.7) {
            double mean = link.mean(eta);
            assertThat(link.predictor(mean)).isCloseTo(eta, within(1e-12));
            assertThat(link.slope(mean))
                    .isCloseTo((link.mean(eta + STEP) - link.mean(eta - STEP)) / (2 * STEP), within(1e-7));
            assertThat(link.formula(new NumericFormula(), eta)).isCloseTo(mean, within(1e-12));
        }
    }

    @Test
    void lossesMatchTheirClosedForms() {
        // By hand: (3 − 1)², −2 log ¾, and 2 (3 log(3/2) − 3 + 2).
        assertThat(Likelihoods.of(Family.GAUSSIAN).loss(3, 1)).isEqualTo(4);
        assertThat(Likelihoods.of(Family.BINOMIAL).loss(1, Math.log(3))).isCloseTo(-2 * Math.log(0.75), within(1e-14));
        assertThat(Likelihoods.of(Family.POISSON).loss(3, Math.log(2))).isCloseTo(6 * Math.log(1.5) - 2, within(1e-14));
    }

    /** At η = 0 each row doubles the binomial's running product, so these runs would overflow it. */
    @ParameterizedTest
    @MethodSource("losses")
    void theTotalOfLongRunsOfEqualWeightsIsTheSumOfTheirLosses(Loss loss) {
        Likelihood likelihood = loss.likelihood();
        double[] kinds = labels(likelihood);
        double[] y = new double[5000];
        double[] eta = new double[y.length];
        double[] weights = new double[y.length];
        double expected = 0;
        for (int i = 0; i < y.length; i++) {
            y[i] = kinds[i % kinds.length];
            eta[i] = i < 3000 ? 0 : 5 * Math.sin(i);
            weights[i] = i < 3000 ? 2 : i / 7 % 3;
            expected += weights[i] * likelihood.loss(y[i], eta[i]);
        }
        Block block = Block.of(0, y.length, 0, new double[0], y).withWeights(weights);
        assertThat(likelihood.total(block, 0, y.length, eta)).isCloseTo(expected, within(1e-11 * expected));
    }

    @Test
    void anExactFitHasNoNegativeDeviance() {
        for (int y = 1; y < 50; y++) {
            assertThat(Likelihoods.of(Family.POISSON).loss(y, Math.log(y))).isBetween(0.0, 1e-12);
        }
    }

    @Test
    void intervalsStayWithinTheRange() {
        assertThat(Likelihoods.of(Family.GAUSSIAN).bound(1, -3)).isEqualTo(-2);
        assertThat(Likelihoods.of(Family.BINOMIAL).bound(0.5, 3)).isEqualTo(1);
        assertThat(Likelihoods.of(Family.POISSON).bound(4, 3)).isEqualTo(10);
        assertThat(Likelihoods.of(Family.POISSON).bound(4, -3)).isEqualTo(0);
    }
}
