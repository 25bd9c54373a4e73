package io.github.indexfit.internal.likelihood;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.linalg.Distributions;

/**
 * Siddiqui's estimate of how far apart the residuals lie around their quantile τ: the distance between two quantiles
 * beside it, over that distance for a standard normal variable.
 */
record QuantileSpacing(double level) implements ScaleEstimator {
    /** The two quantiles lie this share of the way from τ to the nearer of 0 and 1. */
    private static final double REACH = 0.6;

    /** Ties can make the distance 0, so the estimate is at least this share of the range of the middle 98%. */
    private static final double LEAST_SHARE = 0.002;

    /** The negative residuals' histogram, and then the others'. */
    @Override
    public int size() {
        return 2 * SizeHistogram.BINS;
    }

    @Override
    public void add(Block block, int from, int count, double[] eta, double[] sums) {
        for (int i = 0; i < count; i++) {
            double residual = block.y()[from + i] - eta[i];
            sums[SizeHistogram.bin(residual) + (residual < 0 ? 0 : SizeHistogram.BINS)] += block.weight(from + i);
        }
    }

    @Override
    public double estimate(double[] sums) {
        double reach = REACH * Math.min(level, 1 - level);
        double normal = Distributions.normalQuantile(level + reach) - Distributions.normalQuantile(level - reach);
        return Math.max(
                distance(sums, level - reach, level + reach) / normal, LEAST_SHARE * distance(sums, 0.01, 0.99));
    }

    private static double distance(double[] sums, double lower, double upper) {
        return quantile(sums, upper) - quantile(sums, lower);
    }

    private static double quantile(double[] sums, double share) {
        double negative = SizeHistogram.total(sums, 0);
        double beyond = share * (negative + SizeHistogram.total(sums, SizeHistogram.BINS)) - negative;
        return beyond > 0
                ? SizeHistogram.sizeAbove(sums, SizeHistogram.BINS, beyond)
                : -SizeHistogram.sizeAbove(sums, 0, -beyond);
    }
}
