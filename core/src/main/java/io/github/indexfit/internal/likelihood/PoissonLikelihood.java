package io.github.indexfit.internal.likelihood;

import java.util.Optional;
import org.apache.commons.numbers.gamma.LogGamma;

/** A count with log rate η. The loss is the deviance 2 (y log(y/μ) − y + μ). */
record PoissonLikelihood() implements CanonicalLikelihood {
    private static final ResponseRange RANGE = new ResponseRange(
            0,
            Double.POSITIVE_INFINITY,
            false,
            "a count. Correct it, or remove the row.",
            "the count is %s, but --family poisson takes none below 0. "
                    + "Correct it, leave it empty, or choose another family.");
    private static final FamilyDescription DESCRIPTION = new FamilyDescription(
            "log mean %s",
            "the log rate of %s",
            null,
            "rate ratio",
            "Mean deviance",
            new FamilyDescription.Score("Mean deviance", "deviance", null, 1));

    @Override
    public InverseLink inverseLink() {
        return InverseLink.EXPONENTIAL;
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
        double held = Math.min(eta, InverseLink.LARGEST_LOG_MEAN);
        // Where μ = y the terms cancel, and rounding could leave less than 0.
        return Math.max(0, 2 * ((y > 0 ? y * (Math.log(y) - held) : 0) - y + Math.exp(held)));
    }

    /** The log likelihood where μ = y. */
    @Override
    public double logNormaliser(double y, double weight) {
        return y > 0 ? weight * (y * Math.log(y) - y - LogGamma.value(y + 1)) : 0;
    }

    @Override
    public double variance(double mean) {
        return mean;
    }

    /** Quasi-Poisson: counts may vary more than a Poisson variable does, but are not trusted to vary less. */
    @Override
    public double dispersion(double meanLoss) {
        return Math.max(meanLoss, 1);
    }

    @Override
    public Optional<String> refusal(double least, double greatest, boolean fractional) {
        if (least < 0) {
            return Optional.of("holds the negative count " + least
                    + ", which --family poisson cannot fit. Correct it, or use --family gaussian.");
        }
        return greatest == 0
                ? Optional.of("is 0 in every row, so there is no rate to fit. Add rows with counts.")
                : Optional.empty();
    }
}
