package io.github.indexfit.internal.likelihood;

import io.github.indexfit.Family;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.expression.Formula;
import io.github.indexfit.internal.linalg.Statistics;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * How a response y depends on the linear predictor η. A row's loss is on the scale of a deviance: −2 log likelihood
 * times the dispersion φ, less a constant. Implementations are immutable.
 *
 * <p>The methods that the solver calls take {@code count} rows of a block from row {@code from}. Their other arrays
 * start at index 0. With K linear predictors, η_k and its score for row i are at k · count + i, and the curvature's
 * entry (k, a) is at (k · K + a) · count + i, for a ≤ k. Such a likelihood is a {@link VectorLikelihood}.
 */
public interface Likelihood extends Serializable {

    /** The floor on a variance or a curvature, which keeps a row with a saturated mean from dividing by 0. */
    double LEAST_VARIANCE = 1e-12;

    /** K, the number of linear predictors. */
    default int predictors() {
        return 1;
    }

    /** The numbers that a model predicts for each row: one, or one for each response or class. */
    default List<Output> outputs() {
        return List.of(new OnlyOutput(this));
    }

    /** The change in the log odds or the response that a change of 1 in η_k stands for. */
    default double predictorUnit(int k) {
        return 1;
    }

    /** That log odds or response where η_k is 0. */
    default double predictorCentre(int k) {
        return 0;
    }

    Family family();

    /** What a model file keeps besides the family, in the order that {@link Likelihoods#restored} takes. */
    default double[] parameters() {
        return new double[0];
    }

    /** This likelihood for a fit to these responses. */
    default Likelihood adapted(ResponseSummary responses) {
        return this;
    }

    InverseLink inverseLink();

    ResponseRange range();

    FamilyDescription description();

    /** One row's loss, when K is 1. */
    double loss(double y, double eta);

    /** The loss of one row of a block, whose η_k is at {@code eta[at + k · stride]}. */
    default double loss(Block block, int row, double[] eta, int at, int stride) {
        return loss(block.y()[row], eta[at]);
    }

    /** The axes along which η can move on some rows, the most promising first. One predictor is its own axis. */
    default List<PredictorAxis> axes(Block rows, double[] eta) {
        return List.of(new PredictorAxis(new double[0], this, rows.y(), eta));
    }

    /** One row's part in a model's scores, which compare models whatever their {@link #scale}. */
    default double scoredLoss(double y, double eta) {
        return loss(y, eta);
    }

    /** The factor on the loss when y and η are both multiplied by this unit. */
    default double lossUnit(double unit) {
        return unit * unit;
    }

    /** What η leaves unexplained in one row, whose moments start a search. It has mean 0 where the model is right. */
    default double residual(double y, double eta) {
        return y - mean(eta);
    }

    /** The root of one row's loss, with the sign of y − μ. */
    default double devianceResidual(double y, double eta) {
        return Math.copySign(Math.sqrt(Math.max(0, loss(y, eta))), y - mean(eta));
    }

    /** The weighted sum of the rows' losses. A row of weight 0 adds nothing, whatever it holds. */
    default double total(Block block, int from, int count, double[] eta) {
        double[] y = block.y();
        double total = 0;
        for (int i = 0; i < count; i++) {
            double weight = block.weight(from + i);
            total += weight > 0 ? weight * loss(y[from + i], eta[i]) : 0;
        }
        return total;
    }

    /**
     * Overwrites each row's score, −½ ∂loss/∂η, and its curvature, a positive stand-in for ½ ∂²loss/∂η² such as its
     * expectation. Both are multiplied by the row's weight. What is written for a row of weight 0 is ignored.
     */
    void differentiate(Block block, int from, int count, double[] eta, double[] score, double[] curvature);

    /** The curvature that standard errors should use, for a row of this positive weight and working curvature. */
    default double sandwichCurvature(double working, double weight) {
        return working;
    }

    /** The variance function V(μ): the variance of y is φ V(μ). */
    double variance(double mean);

    /** The dispersion φ, given the mean loss for each residual degree of freedom. */
    double dispersion(double meanLoss);

    /** The dispersion that a summary gives, from Pearson's statistic for each residual degree of freedom; NaN for none. */
    default double reportedDispersion(double pearson) {
        return pearson;
    }

    /** What to try if that dispersion is far above 1, for a family that fixes it there. */
    default Optional<String> overdispersionRemedy() {
        return Optional.empty();
    }

    /** The variances and shapes that the log likelihood is maximised over, which the AIC counts. */
    default int nuisanceParameters() {
        return 0;
    }

    /** Twice the log likelihood ratio in favour of the total loss {@code after}, with φ estimated. */
    default double gain(double before, double after, double rows, double designEffect) {
        return (before - after) / (designEffect * dispersion(Math.min(before, after) / Math.max(rows, 1)));
    }

    /** The part of one row's log likelihood that depends on no parameter, for a weight of mean 1. */
    default double logNormaliser(double y, double weight) {
        return 0;
    }

    /** The greatest log likelihood at this total of {@link #scoredLoss}, less the rows' {@link #logNormaliser}s. */
    default double logLikelihood(double total, double rows) {
        return -total / 2;
    }

    /** Whether h(η) is the mean of y. Otherwise it is a quantile. */
    default boolean predictsMean() {
        return true;
    }

    /** Whether y = η + noise of mean 0, so that Cauchy's loss can stand in. */
    default boolean additive() {
        return false;
    }

    /** Whether labels count events or name classes, so that the family itself fixes their variance. */
    default boolean countsEvents() {
        return false;
    }

    /** Whether the loss is (y − η)², so that a Gaussian process has a closed form. */
    default boolean isSquaredError() {
        return false;
    }

    /** Whether y counts the events of a Poisson process, so that a model has bits per spike. */
    default boolean scoresInBits() {
        return false;
    }

    /** Whether the loss discounts outlying responses. */
    default boolean robust() {
        return false;
    }

    /** The mean h(η). */
    default double mean(double eta) {
        return inverseLink().mean(eta);
    }

    /** The predictions from η, for export. With several predictors, both have a column for each. */
    default <T> T formula(Formula<T> formula, T eta) {
        return inverseLink().formula(formula, eta);
    }

    /**
     * A random label for each response of one row, with these K linear predictors.
     *
     * @param dispersion φ, for a family that neither fixes it nor has it among its parameters
     */
    double[] draw(double[] eta, double dispersion, SplittableRandom random);

    /** An intercept to start from. The default adds one row of ½ to the labels, which keeps their mean off 0 and 1. */
    default double startingIntercept(double[] labels, double[] offsets) {
        double mean = (Statistics.mean(labels) * labels.length + 0.5) / (labels.length + 1);
        return inverseLink().predictor(mean) - Statistics.mean(offsets);
    }

    /**
     * Why labels with this range cannot be fitted, as the rest of a sentence whose subject is the target.
     *
     * @param fractional whether some label is not a whole number
     */
    default Optional<String> refusal(double least, double greatest, boolean fractional) {
        return Optional.empty();
    }

    /** √V(μ), kept from 0: the unit of a prediction interval's radius. */
    default double spread(double mean) {
        return Math.sqrt(Math.max(variance(mean), LEAST_VARIANCE));
    }

    /** The end of an interval around a mean: the upper for a positive radius, the lower for a negative one. */
    default double bound(double mean, double signedRadius) {
        return range().clamp(mean + signedRadius * spread(mean));
    }

    /** The shape parameter inside the loss, which the solver estimates between steps; 0 if there is none. */
    default double scale() {
        return 0;
    }

    /** How {@link #scale} is estimated, if there is one. */
    default Optional<ScaleEstimator> scaleEstimator() {
        return Optional.empty();
    }

    /** This likelihood with a new estimate of its {@link #scale}. */
    default Likelihood refitted(double estimate) {
        return this;
    }

    /** This likelihood with the dispersion that a summary would give, if that is one of its parameters. */
    default Likelihood withDispersion(double dispersion) {
        return this;
    }

    /** Where the loss is smoothed for the solver's sake: a sequence of losses, ever nearer to the exact one. */
    default List<Likelihood> sharpened() {
        return List.of();
    }

    /** The likelihood that a model is scored and saved under. A robust loss only stands in for it. */
    default Likelihood nominal() {
        return this;
    }
}
