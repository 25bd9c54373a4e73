package io.github.indexfit.internal.feature;

import java.util.Arrays;

/** Computes indices w·x on a chunk of rows. */
public interface Projector {

    /** Overwrites z with Σ weights[k] · x[support[k]] on {@code count} rows from row {@code from}. */
    void project(int[] support, double[] weights, int from, int count, double[] z);

    /** Overwrites z with several indices on one support, index after index. Their weights come in that order too. */
    default void projectAll(int[] support, double[] weights, int indices, int from, int count, double[] z) {
        for (int m = indices - 1; m >= 0; m--) {
            project(support, Arrays.copyOfRange(weights, m * support.length, (m + 1) * support.length), from, count, z);
            System.arraycopy(z, 0, z, m * count, count);
        }
    }

    /** The most rows that a call should take, when many indices are computed on each chunk. */
    default int chunkRows() {
        return 256;
    }
}
