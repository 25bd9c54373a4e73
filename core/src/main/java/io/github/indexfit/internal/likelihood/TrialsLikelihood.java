package io.github.indexfit.internal.likelihood;

import io.github.indexfit.Family;
import java.util.Optional;
import java.util.SplittableRandom;
import org.apache.commons.numbers.gamma.LogGamma;

/**
 * A proportion of successes with log odds η, whose weight is its number of trials. The loss is the binomial deviance
 * for each trial, and scores are twice the log loss for each trial.
 *
 * @param meanTrials what a weight of 1 stands for
 */
record TrialsLikelihood(double meanTrials) implements CanonicalLikelihood {
    private static final ResponseRange RANGE = new ResponseRange(
            0,
            1,
            0,
            "a proportion from 0 to 1. Correct it, or remove the row.",
            "the proportion is %s, but it must lie from 0 to 1. Correct it, or leave it empty.");

    @Override
    public double[] draw(double[] eta, double dispersion, SplittableRandom random) {
        return new double[] {RandomVariates.binomial((int) meanTrials, mean(eta[0]), random) / meanTrials};
    }

    @Override
    public Family family() {
        return Family.BINOMIAL;
    }

    @Override
    public Likelihood adapted(ResponseSummary responses) {
        return new TrialsLikelihood(responses.meanWeight());
    }

    @Override
    public InverseLink inverseLink() {
        return InverseLink.LOGISTIC;
    }

    @Override
    public ResponseRange range() {
        return RANGE;
    }

    @Override
    public FamilyDescription description() {
        return BinomialLikelihood.DESCRIPTION;
    }

    @Override
    public double loss(double y, double eta) {
        double saturated = y > 0 && y < 1 ? y * Math.log(y) + (1 - y) * Math.log(1 - y) : 0;
        return Math.max(0, scoredLoss(y, eta) + 2 * saturated);
    }

    @Override
    public double scoredLoss(double y, double eta) {
        return new BinomialLikelihood().loss(y, eta);
    }

    @Override
    public double variance(double mean) {
        return mean * (1 - mean);
    }

    /** Quasi-binomial: proportions may vary more than independent trials make them, but are not trusted to vary less. */
    @Override
    public double dispersion(double meanLoss) {
        return Math.max(meanLoss, 1 / meanTrials);
    }

    @Override
    public double reportedDispersion(double pearson) {
        return meanTrials * pearson;
    }

    /** The logarithm of the binomial coefficient. */
    @Override
    public double logNormaliser(double y, double weight) {
        double trials = weight * meanTrials;
        return LogGamma.value(trials + 1) - LogGamma.value(y * trials + 1) - LogGamma.value((1 - y) * trials + 1);
    }

    @Override
    public double logLikelihood(double total, double rows) {
        return -meanTrials * total / 2;
    }

    @Override
    public Optional<String> refusal(double least, double greatest, boolean fractional) {
        if (least < 0 || greatest > 1) {
            return Optional.of("gives proportions from " + least + " to " + greatest
                    + ", but they must lie from 0 to 1. Check --trials.");
        }
        return greatest == 0 || least == 1
                ? Optional.of("has " + (least == 1 ? "no failure" : "no success")
                        + ", but --family binomial needs both outcomes. Add rows with the other.")
                : Optional.empty();
    }
}
