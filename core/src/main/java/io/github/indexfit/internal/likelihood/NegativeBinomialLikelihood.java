package io.github.indexfit.internal.likelihood;

import io.github.indexfit.Family;
import io.github.indexfit.internal.data.Block;
import java.util.Optional;
import java.util.SplittableRandom;
import org.apache.commons.numbers.gamma.Digamma;
import org.apache.commons.numbers.gamma.LogGamma;

/**
 * A count with log mean η and variance μ + αμ². With θ = 1/α, the loss is the deviance 2 (y log(y/μ) − (y + θ) log((y +
 * θ) / (μ + θ))). Deviances at different α do not compare, so scores are twice the log loss.
 *
 * @param scale α
 */
record NegativeBinomialLikelihood(double scale) implements LogLinkLikelihood {
    private static final ResponseRange RANGE = ResponseRange.nonNegative("count", "negbin");
    private static final FamilyDescription DESCRIPTION = new FamilyDescription(
            "log mean %s", "the log rate of %s", null, "rate ratio", "Mean deviance", FamilyDescription.Score.LOG_LOSS);

    /** Counts that vary no more than Poisson's end here. Below it, rounding would swamp the score for α. */
    private static final double LEAST_SCALE = 1e-6;

    @Override
    public double[] draw(double[] eta, double dispersion, SplittableRandom random) {
        return new double[] {
            RandomVariates.poisson(mean(eta[0]) * scale * RandomVariates.gamma(1 / scale, random), random)
        };
    }

    @Override
    public Family family() {
        return Family.NEGBIN;
    }

    @Override
    public double[] parameters() {
        return new double[] {scale};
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
        double size = 1 / scale;
        return Math.max(
                0,
                2
                        * ((y > 0 ? y * (Math.log(y) - held) : 0)
                                - (y + size) * Math.log((y + size) / (Math.exp(held) + size))));
    }

    @Override
    public double scoredLoss(double y, double eta) {
        double size = 1 / scale;
        double saturated = y > 0
                ? LogGamma.value(y + size)
                        - LogGamma.value(size)
                        - LogGamma.value(y + 1)
                        - size * Math.log1p(y / size)
                        - y * Math.log1p(size / y)
                : 0;
        return loss(y, eta) - 2 * saturated;
    }

    @Override
    public double meanOverVariance(double mean) {
        return 1 / (1 + scale * mean);
    }

    @Override
    public double dispersion(double meanLoss) {
        return 1;
    }

    @Override
    public boolean countsEvents() {
        return true;
    }

    @Override
    public double reportedDispersion(double pearson) {
        return scale;
    }

    @Override
    public Likelihood withDispersion(double dispersion) {
        return refitted(dispersion);
    }

    @Override
    public int nuisanceParameters() {
        return 1;
    }

    @Override
    public Optional<String> refusal(double least, double greatest, boolean fractional) {
        return ResponseRange.nonNegativeRefusal("count", "negbin", least, greatest);
    }

    @Override
    public Optional<ScaleEstimator> scaleEstimator() {
        return Optional.of(new ScoringStep(scale));
    }

    @Override
    public Likelihood refitted(double estimate) {
        return new NegativeBinomialLikelihood(estimate > 0 ? estimate : scale);
    }

    /** One step toward the α of greatest likelihood: its score over Σ μ² / 2(1 + αμ)², which is about its information. */
    private record ScoringStep(double alpha) implements ScaleEstimator {
        /** Up to this count, ψ(y + θ) − ψ(θ) is quicker as a sum. */
        private static final int SMALL_COUNT = 40;

        private static final double LARGEST_CHANGE = 10;

        @Override
        public int size() {
            return 2;
        }

        @Override
        public void add(Block block, int from, int count, double[] eta, double[] sums) {
            double size = 1 / alpha;
            double[] rises = new double[SMALL_COUNT + 1];
            for (int y = 1; y < rises.length; y++) {
                rises[y] = rises[y - 1] + 1 / (size + y - 1);
            }
            double origin = Digamma.value(size);
            for (int i = 0; i < count; i++) {
                double weight = block.weight(from + i);
                if (weight > 0) {
                    double y = block.y()[from + i];
                    double mean = InverseLink.EXPONENTIAL.mean(eta[i]);
                    double rise = y <= SMALL_COUNT && y == (int) y ? rises[(int) y] : Digamma.value(y + size) - origin;
                    double root = mean / (1 + alpha * mean);
                    sums[0] -= weight * size * size * (rise - Math.log1p(mean / size) + (mean - y) / (size + mean));
                    sums[1] += weight * root * root / 2;
                }
            }
        }

        @Override
        public double estimate(double[] sums) {
            double next = Math.min(alpha + sums[0] / sums[1], LARGEST_CHANGE * Math.max(alpha, 1));
            return Math.max(next, Math.max(alpha / LARGEST_CHANGE, LEAST_SCALE));
        }

        @Override
        public double gain(double[] sums) {
            return sums[0] * (estimate(sums) - alpha);
        }
    }
}
