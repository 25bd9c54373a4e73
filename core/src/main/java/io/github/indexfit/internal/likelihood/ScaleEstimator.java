package io.github.indexfit.internal.likelihood;

import io.github.indexfit.internal.data.Block;
import java.io.Serializable;

/** Estimates a likelihood's shape parameter from sums over rows, which the pass that totals the loss collects. */
public interface ScaleEstimator extends Serializable {

    /** The number of sums. */
    int size();

    /** Adds {@code count} rows of a block from row {@code from} to the first {@link #size} sums. η starts at 0. */
    void add(Block block, int from, int count, double[] eta, double[] sums);

    double estimate(double[] sums);

    /** The χ² that moving to the estimate promises, if it is one step of an iteration; 0 if no further step is needed. */
    default double gain(double[] sums) {
        return 0;
    }
}
