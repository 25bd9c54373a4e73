package io.github.indexfit.internal.likelihood;

import java.util.SplittableRandom;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.apache.commons.statistics.distribution.GammaDistribution;
import org.apache.commons.statistics.distribution.PoissonDistribution;

/** Draws for the families' simulated labels. */
final class RandomVariates {
    /** Beyond this mean a count is Gaussian to its last digits. */
    private static final double LARGE_MEAN = 1e9;

    private RandomVariates() {}

    static double poisson(double mean, SplittableRandom random) {
        if (!(mean > 0 && mean < LARGE_MEAN)) {
            return Math.rint(mean + Math.sqrt(mean) * random.nextGaussian());
        }
        return PoissonDistribution.of(mean).createSampler(random::nextLong).sample();
    }

    /** Of scale 1; 0 for a shape of 0. */
    static double gamma(double shape, SplittableRandom random) {
        return shape > 0
                ? GammaDistribution.of(shape, 1).createSampler(random::nextLong).sample()
                : 0;
    }

    static double binomial(int trials, double chance, SplittableRandom random) {
        return BinomialDistribution.of(trials, chance)
                .createSampler(random::nextLong)
                .sample();
    }
}
