package io.github.indexfit.internal.feature;

/** Computes indices w·x on a chunk of rows. */
public interface Projector {

    /** Overwrites z with Σ weights[k] · x[support[k]] on {@code count} rows from row {@code from}. */
    void project(int[] support, double[] weights, int from, int count, double[] z);

    /** The most rows that a call should take, when many indices are computed on each chunk. */
    default int chunkRows() {
        return 256;
    }
}
