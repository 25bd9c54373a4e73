package io.github.indexfit.internal.feature;

import io.github.indexfit.internal.data.Block;

/**
 * The matrix X of one block. Terms and the solver read it through these products alone, so an implementation is free
 * to store it in any form. Calls take {@code count} rows from row {@code from}; factors start at index 0.
 */
public interface Features extends Projector {

    /** The one place that decides how a block's features are stored. */
    static Features of(Block block) {
        return dense(block.x(), block.width());
    }

    /** A view of a row-major matrix. */
    static Features dense(double[] x, int width) {
        return new DenseFeatures(x, width);
    }

    int width();

    /** One feature's values. */
    default double[] column(int feature, int from, int count) {
        double[] values = new double[count];
        project(new int[] {feature}, new double[] {1}, from, count, values);
        return values;
    }

    /** Adds Σᵢ factors[c][i] · x[i][k] to {@code out[at + c · width + k]}, for every feature k and vector c. */
    void addGradient(int from, int count, double[][] factors, double[] out, int at);

    /** As {@link #addGradient}, with x[i][k]² in place of x[i][k]: the diagonal of a Gram matrix. */
    void addSquares(int from, int count, double[][] factors, double[] out, int at);

    /** Writes factors[i] · x[i][support[k]] to {@code out[i · stride + at + k]}, which holds 0. */
    void jacobian(int[] support, int from, int count, double[] factors, double[] out, int stride, int at);

    /** A hint that sparse terms with this many weights in all are about to read these rows. */
    default void prefetch(int from, int count, long sparseWeights) {}

    /** The fastest way for the calling thread to project this many rows for such terms, chunk by chunk. */
    default Projector projector(int rows, long sparseWeights) {
        return this;
    }
}
