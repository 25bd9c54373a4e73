package io.github.indexfit.internal.likelihood;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.linalg.Statistics;

/** 1.4826 times the weighted median of |y − η|, which is the standard deviation of Gaussian noise. */
record MedianResidual() implements ScaleEstimator {
    @Override
    public int size() {
        return SizeHistogram.BINS;
    }

    @Override
    public void add(Block block, int from, int count, double[] eta, double[] sums) {
        for (int i = 0; i < count; i++) {
            sums[SizeHistogram.bin(block.y()[from + i] - eta[i])] += block.weight(from + i);
        }
    }

    @Override
    public double estimate(double[] sums) {
        return Statistics.MEDIAN_TO_DEVIATION * SizeHistogram.sizeAbove(sums, 0, SizeHistogram.total(sums, 0) / 2);
    }
}
