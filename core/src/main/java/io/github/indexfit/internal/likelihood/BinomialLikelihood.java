package io.github.indexfit.internal.likelihood;

import io.github.indexfit.Family;
import io.github.indexfit.internal.data.Block;
import java.util.Optional;
import java.util.SplittableRandom;

/** A yes/no outcome with log odds η. The loss is twice the log loss, 2 (log(1 + exp η) − y η). */
record BinomialLikelihood() implements CanonicalLikelihood {
    private static final ResponseRange RANGE = new ResponseRange(
            0,
            1,
            2,
            "0 or 1. Recode it, or read the file with DataReader.withFamily.",
            "found %s, but the two outcomes of --family binomial are 0 and 1. Correct it, or leave it empty.");
    static final FamilyDescription DESCRIPTION = new FamilyDescription(
            "logit %s",
            "the log odds of %s", "probability", "odds ratio", "Mean deviance", FamilyDescription.Score.LOG_LOSS);

    @Override
    public double[] draw(double[] eta, double dispersion, SplittableRandom random) {
        return new double[] {random.nextDouble() < mean(eta[0]) ? 1 : 0};
    }

    @Override
    public Family family() {
        return Family.BINOMIAL;
    }

    @Override
    public double reportedDispersion(double pearson) {
        return 1;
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
        return DESCRIPTION;
    }

    @Override
    public double loss(double y, double eta) {
        return 2 * (Math.max(eta, 0) + Math.log(1 + Math.exp(-Math.abs(eta))) - y * eta);
    }

    /** Each 1 + exp(−|η|) lies in (1, 2], so rows of one weight share a logarithm: that of their product. */
    @Override
    public double total(Block block, int from, int count, double[] eta) {
        double[] y = block.y();
        double total = 0;
        for (int i = 0; i < count; ) {
            double weight = block.weight(from + i);
            int end = Math.min(count, i + Double.MAX_EXPONENT);
            double sum = 0;
            double product = 1;
            do {
                sum += Math.max(eta[i], 0) - y[from + i] * eta[i];
                product *= 1 + Math.exp(-Math.abs(eta[i]));
            } while (++i < end && block.weight(from + i) == weight);
            total += weight > 0 ? 2 * weight * (sum + Math.log(product)) : 0;
        }
        return total;
    }

    @Override
    public double variance(double mean) {
        return mean * (1 - mean);
    }

    /** The mean of a yes/no outcome fixes its variance. */
    @Override
    public double dispersion(double meanLoss) {
        return 1;
    }

    @Override
    public Optional<String> refusal(double least, double greatest, boolean fractional) {
        if (least < 0 || greatest > 1 || fractional) {
            return Optional.of("runs from " + least + " to " + greatest
                    + ", but --family binomial needs 0 and 1 alone. Recode it, or choose another family.");
        }
        return least == greatest
                ? Optional.of("has one level only, but --family binomial needs both outcomes. Add rows of the other.")
                : Optional.empty();
    }
}
