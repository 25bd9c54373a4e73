package io.github.indexfit.internal.likelihood;

import io.github.indexfit.Family;
import java.util.Optional;
import java.util.SplittableRandom;
import org.apache.commons.numbers.gamma.LogGamma;

/** A count with log rate η. The loss is the deviance 2 (y log(y/μ) − y + μ). */
record PoissonLikelihood() implements CanonicalLikelihood {
    private static final ResponseRange RANGE = ResponseRange.nonNegative("count", "poisson");
    private static final FamilyDescription DESCRIPTION = new FamilyDescription(
            "log mean %s", "the log rate of %s", null, "rate ratio", "Mean deviance", FamilyDescription.Score.DEVIANCE);

    @Override
    public double[] draw(double[] eta, double dispersion, SplittableRandom random) {
        return new double[] {RandomVariates.poisson(mean(eta[0]), random)};
    }

    @Override
    public Family family() {
        return Family.POISSON;
    }

    @Override
    public Optional<String> overdispersionRemedy() {
        return Optional.of("Try --family negbin.");
    }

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
    public boolean scoresInBits() {
        return true;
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
        return ResponseRange.nonNegativeRefusal("count", "poisson", least, greatest);
    }
}
