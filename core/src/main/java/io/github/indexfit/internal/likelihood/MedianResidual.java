package io.github.indexfit.internal.likelihood;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.linalg.Statistics;

/** 1.4826 times the weighted median of |y − η|, which is the standard deviation of Gaussian noise, from a histogram. */
record MedianResidual() implements ScaleEstimator {
    /** Absolute residuals are binned by the top bits of their doubles: 8 bins an octave, from 2⁻²⁴ to 2⁸. */
    private static final int SHIFT = 49;

    private static final long FIRST_BIN = Double.doubleToRawLongBits(0x1p-24) >>> SHIFT;
    private static final int BINS = 256;

    @Override
    public int size() {
        return BINS;
    }

    @Override
    public void add(Block block, int from, int count, double[] eta, double[] sums) {
        for (int i = 0; i < count; i++) {
            int bin =
                    (int) ((Double.doubleToRawLongBits(Math.abs(block.y()[from + i] - eta[i])) >>> SHIFT) - FIRST_BIN);
            sums[Math.max(0, Math.min(BINS - 1, bin))] += block.weight(from + i);
        }
    }

    @Override
    public double estimate(double[] sums) {
        return Statistics.MEDIAN_TO_DEVIATION * median(sums);
    }

    private static double median(double[] sums) {
        double remaining = 0;
        for (int bin = 0; bin < BINS; bin++) {
            remaining += sums[bin] / 2;
        }
        for (int bin = 0; bin < BINS; bin++) {
            if (sums[bin] > 0 && remaining <= sums[bin]) {
                return edge(bin) + (edge(bin + 1) - edge(bin)) * remaining / sums[bin];
            }
            remaining -= sums[bin];
        }
        return edge(BINS);
    }

    private static double edge(int bin) {
        return Double.longBitsToDouble((FIRST_BIN + bin) << SHIFT);
    }
}
