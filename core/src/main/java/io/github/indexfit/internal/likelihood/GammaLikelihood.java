package io.github.indexfit.internal.likelihood;

import io.github.indexfit.Family;
import java.util.Optional;
import java.util.SplittableRandom;
import org.apache.commons.numbers.gamma.LogGamma;

/** A positive amount with log mean η and V(μ) = μ². The loss is the deviance 2 (y/μ − 1 − log(y/μ)). */
record GammaLikelihood() implements LogLinkLikelihood {
    private static final String REMEDY = "For amounts that may be 0, use --family tweedie.";
    private static final ResponseRange RANGE = new ResponseRange(
            Double.MIN_VALUE,
            Double.POSITIVE_INFINITY,
            0,
            "an amount above 0. Correct it, or remove the row.",
            "the amount is %s, but --family gamma takes only amounts above 0. Correct it, or leave it empty. "
                    + REMEDY);
    static final FamilyDescription DESCRIPTION = new FamilyDescription(
            "log mean %s",
            "the log of the mean of %s", null, "mean ratio", "Mean deviance", FamilyDescription.Score.DEVIANCE);

    /** Keeps the rounding errors of an exact fit from counting as a gain. */
    static final double LEAST_DISPERSION = 1e-14;

    @Override
    public double[] draw(double[] eta, double dispersion, SplittableRandom random) {
        return new double[] {
            Math.max(Double.MIN_NORMAL, mean(eta[0]) * dispersion * RandomVariates.gamma(1 / dispersion, random))
        };
    }

    @Override
    public Family family() {
        return Family.GAMMA;
    }

    @Override
    public ResponseRange range() {
        return RANGE;
    }

    @Override
    public FamilyDescription description() {
        return DESCRIPTION;
    }

    @Override
    public double loss(double y, double eta) {
        double logRatio = Math.log(y) - eta;
        return Math.max(0, 2 * (Math.exp(logRatio) - 1 - logRatio));
    }

    @Override
    public double meanOverVariance(double mean) {
        return 1 / mean;
    }

    @Override
    public double dispersion(double meanLoss) {
        return Math.max(meanLoss, LEAST_DISPERSION);
    }

    @Override
    public int nuisanceParameters() {
        return 1;
    }

    @Override
    public double logNormaliser(double y, double weight) {
        return -weight * Math.log(y);
    }

    /** At the shape rows / total, as in R's glm. */
    @Override
    public double logLikelihood(double total, double rows) {
        double shape = rows / total;
        return rows * (shape * Math.log(shape) - shape - LogGamma.value(shape) - 0.5);
    }

    @Override
    public Optional<String> refusal(double least, double greatest, boolean fractional) {
        return least > 0
                ? Optional.empty()
                : Optional.of("holds " + least + ", but --family gamma takes only amounts above 0. " + REMEDY);
    }
}
