package io.github.indexfit.internal.likelihood;

import io.github.indexfit.Family;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.linalg.Distributions;
import io.github.indexfit.internal.linalg.Statistics;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * The quantile τ of y, at η. The loss is twice the pinball loss of r = y − η, smoothed by a logistic kernel of width h
 * so that Newton's method applies: 2 (τ r + h log(1 + exp(−r/h))). Scores use the exact loss.
 *
 * @param scale the deviation of the normal noise that has the residuals' density f at their quantile
 * @param smoothing the kernel's standard deviation over that scale
 * @param densitySmoothing the same for the kernel that gives the curvature, which estimates f
 * @param normalDensity the standard normal density at its quantile τ
 */
record QuantileLikelihood(double level, double scale, double smoothing, double densitySmoothing, double normalDensity)
        implements Likelihood {
    private static final double WIDTH_PER_DEVIATION = Math.sqrt(3) / Math.PI;

    /** On n rows the smoothing is (ROWS / n)^0.4, whose bias shrinks faster than a standard error, within limits. */
    private static final double ROWS = 15;

    private static final double MOST_SMOOTHING = 0.4;
    private static final double LEAST_SMOOTHING = 0.08;
    private static final double LEAST_DENSITY_SMOOTHING = 0.25;

    /** At this smoothing the optimum is within a few hundredths of a standard error of the exact one. */
    private static final double SHARP = 0.001;

    /** The share of f that every row's curvature has, which bounds a step where no residual is near 0. */
    private static final double EVEN_SHARE = 0.05;

    private static final double LEAST_SCALE = 1e-7;

    static QuantileLikelihood at(double level) {
        double z = Distributions.normalQuantile(level);
        return new QuantileLikelihood(
                level, 1, MOST_SMOOTHING, MOST_SMOOTHING, Math.exp(-z * z / 2) / Math.sqrt(2 * Math.PI));
    }

    /** Gaussian noise whose quantile is 0. */
    @Override
    public double[] draw(double[] eta, double dispersion, SplittableRandom random) {
        return new double[] {
            eta[0] + Math.sqrt(dispersion) * (random.nextGaussian() - Distributions.normalQuantile(level))
        };
    }

    @Override
    public Family family() {
        return Family.QUANTILE;
    }

    @Override
    public double[] parameters() {
        return new double[] {level};
    }

    @Override
    public Likelihood adapted(ResponseSummary responses) {
        double share =
                Math.max(LEAST_SMOOTHING, Math.min(MOST_SMOOTHING, Math.pow(ROWS / (double) responses.rows(), 0.4)));
        return new QuantileLikelihood(level, scale, share, Math.max(LEAST_DENSITY_SMOOTHING, share), normalDensity);
    }

    @Override
    public List<Likelihood> sharpened() {
        List<Likelihood> sharper = new ArrayList<>();
        for (double share = smoothing / 3; share > SHARP / 3; share /= 3) {
            sharper.add(new QuantileLikelihood(level, scale, share, share, normalDensity));
        }
        return sharper;
    }

    @Override
    public InverseLink inverseLink() {
        return InverseLink.IDENTITY;
    }

    @Override
    public ResponseRange range() {
        return ResponseRange.ANY_NUMBER;
    }

    @Override
    public FamilyDescription description() {
        String noun = BigDecimal.valueOf(level).toPlainString() + " quantile";
        return new FamilyDescription(
                "%s",
                "the " + noun + " of %s",
                noun,
                null,
                "Twice the pinball loss",
                new FamilyDescription.Score("Pinball loss", "pinball loss", "pinballLoss", 0.5),
                new FamilyDescription.Score("Share at or below", "at or below", "shareBelow", 1));
    }

    @Override
    public boolean predictsMean() {
        return false;
    }

    @Override
    public double loss(double y, double eta) {
        double width = WIDTH_PER_DEVIATION * smoothing * scale;
        return scoredLoss(y, eta) + 2 * width * Math.log(1 + decay(y - eta, width));
    }

    /** exp(−|r| / h), which is taken as 0 where it could not change a sum. */
    private static double decay(double residual, double width) {
        return Math.abs(residual) > 36 * width ? 0 : Math.exp(-Math.abs(residual) / width);
    }

    @Override
    public double scoredLoss(double y, double eta) {
        return 2 * (y - eta) * (y < eta ? level - 1 : level);
    }

    @Override
    public double lossUnit(double unit) {
        return unit;
    }

    /** The score under the wider kernel, which keeps the order of the residuals. */
    @Override
    public double residual(double y, double eta) {
        return score(y - eta, WIDTH_PER_DEVIATION * MOST_SMOOTHING * scale);
    }

    private double score(double residual, double width) {
        double above = 1 / (1 + decay(residual, width));
        return residual < 0 ? level - above : level - 1 + above;
    }

    @Override
    public void differentiate(Block block, int from, int count, double[] eta, double[] score, double[] curvature) {
        double width = WIDTH_PER_DEVIATION * smoothing * scale;
        double densityWidth = WIDTH_PER_DEVIATION * densitySmoothing * scale;
        double even = EVEN_SHARE * normalDensity / scale;
        for (int i = 0; i < count; i++) {
            double residual = block.y()[from + i] - eta[i];
            double decay = decay(residual, densityWidth);
            double density = decay / (densityWidth * (1 + decay) * (1 + decay));
            score[i] = block.weight(from + i) * score(residual, width);
            curvature[i] = block.weight(from + i) * (even + (1 - EVEN_SHARE) * density);
        }
    }

    @Override
    public double variance(double mean) {
        return 1;
    }

    /** τ (1 − τ) / f, the score's variance over the curvature. */
    @Override
    public double dispersion(double meanLoss) {
        return level * (1 - level) * scale / normalDensity;
    }

    @Override
    public double reportedDispersion(double pearson) {
        return Double.NaN;
    }

    /** The loss is no distribution's. */
    @Override
    public double logLikelihood(double total, double rows) {
        return Double.NaN;
    }

    @Override
    public double startingIntercept(double[] labels, double[] offsets) {
        double[] residuals = new double[labels.length];
        Arrays.setAll(residuals, i -> labels[i] - offsets[i]);
        return Statistics.quantile(Statistics.sorted(residuals), level);
    }

    @Override
    public Optional<ScaleEstimator> scaleEstimator() {
        return Optional.of(new QuantileSpacing(level));
    }

    @Override
    public Likelihood refitted(double estimate) {
        return new QuantileLikelihood(
                level, Math.max(estimate, LEAST_SCALE), smoothing, densitySmoothing, normalDensity);
    }
}
