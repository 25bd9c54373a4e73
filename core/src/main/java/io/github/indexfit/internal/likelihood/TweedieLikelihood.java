package io.github.indexfit.internal.likelihood;

import io.github.indexfit.Family;
import io.github.indexfit.internal.data.Block;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * An amount that may be 0, with log mean η and V(μ) = μ^p for 1 &lt; p &lt; 2. The loss is the deviance 2 (y^(2−p) /
 * ((1−p)(2−p)) − y μ^(1−p) / (1−p) + μ^(2−p) / (2−p)).
 *
 * @param scale Pearson's estimate of φ; 0 before there is one
 */
record TweedieLikelihood(double power, double scale) implements LogLinkLikelihood {
    private static final ResponseRange RANGE = ResponseRange.nonNegative("amount", "tweedie");

    /** One badly fitted row can swamp Pearson's statistic, so it counts up to this many mean deviances. */
    private static final double MOST_RATIO = 10;

    /** A Poisson number of gamma claims. */
    @Override
    public double[] draw(double[] eta, double dispersion, SplittableRandom random) {
        double mean = mean(eta[0]);
        double claims = RandomVariates.poisson(Math.pow(mean, 2 - power) / (dispersion * (2 - power)), random);
        return new double[] {
            dispersion
                    * (power - 1)
                    / meanOverVariance(mean)
                    * RandomVariates.gamma(claims * (2 - power) / (power - 1), random)
        };
    }

    @Override
    public Family family() {
        return Family.TWEEDIE;
    }

    @Override
    public double[] parameters() {
        return new double[] {power};
    }

    @Override
    public ResponseRange range() {
        return RANGE;
    }

    @Override
    public FamilyDescription description() {
        return GammaLikelihood.DESCRIPTION;
    }

    @Override
    public double loss(double y, double eta) {
        double mean = Math.max(mean(eta), LEAST_MEAN);
        double saturated = y > 0 ? y * meanOverVariance(y) / ((1 - power) * (2 - power)) : 0;
        return Math.max(0, 2 * (saturated + meanOverVariance(mean) * (mean / (2 - power) - y / (1 - power))));
    }

    @Override
    public double meanOverVariance(double mean) {
        return 1 / Math.pow(mean, power - 1);
    }

    /** Where most amounts are 0, the mean deviance is far below φ. */
    @Override
    public double dispersion(double meanLoss) {
        return Math.max(Math.max(meanLoss, Math.min(scale, MOST_RATIO * meanLoss)), GammaLikelihood.LEAST_DISPERSION);
    }

    /** The density has no closed form. */
    @Override
    public double logLikelihood(double total, double rows) {
        return Double.NaN;
    }

    @Override
    public Optional<String> refusal(double least, double greatest, boolean fractional) {
        return ResponseRange.nonNegativeRefusal("amount", "tweedie", least, greatest);
    }

    @Override
    public Optional<ScaleEstimator> scaleEstimator() {
        return Optional.of(new Pearson(this));
    }

    @Override
    public Likelihood refitted(double estimate) {
        return new TweedieLikelihood(power, estimate >= 0 ? estimate : scale);
    }

    /** The weighted mean of (y − μ)² / V(μ). */
    private record Pearson(TweedieLikelihood likelihood) implements ScaleEstimator {
        @Override
        public int size() {
            return 2;
        }

        @Override
        public void add(Block block, int from, int count, double[] eta, double[] sums) {
            for (int i = 0; i < count; i++) {
                double weight = block.weight(from + i);
                double mean = Math.max(likelihood.mean(eta[i]), LEAST_MEAN);
                double error = block.y()[from + i] - mean;
                sums[0] += weight > 0 ? weight * error * error / likelihood.variance(mean) : 0;
                sums[1] += weight;
            }
        }

        @Override
        public double estimate(double[] sums) {
            return sums[0] / sums[1];
        }
    }
}
