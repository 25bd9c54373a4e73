package io.github.indexfit.internal.feature;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.SparsePattern;
import io.github.indexfit.kernels.Kernels;
import java.util.stream.IntStream;

/**
 * The matrix X of one block. Terms and the solver read it through these products alone, so an implementation is free
 * to store it in any form. Calls take {@code count} rows from row {@code from}; factors start at index 0.
 */
public interface Features extends Projector {

    /** A view of a block, however it is stored. */
    static Features of(Block block) {
        SparsePattern pattern = block.pattern();
        return pattern == null
                ? dense(block.x(), block.width())
                : new SparseFeatures(block.values(), pattern, block.width());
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

    /** Overwrites {@code out} with X M on the first {@code rows} rows, for a row-major M of width × columns. */
    default void multiply(int rows, double[] matrix, int columns, double[] out) {
        int[] all = IntStream.range(0, width()).toArray();
        double[] weights = new double[all.length];
        double[] z = new double[rows];
        for (int c = 0; c < columns; c++) {
            for (int k = 0; k < weights.length; k++) {
                weights[k] = matrix[k * columns + c];
            }
            project(all, weights, 0, rows, z);
            for (int i = 0; i < rows; i++) {
                out[i * columns + c] = z[i];
            }
        }
    }

    /** Adds Rᵀ X on the first {@code rows} rows to {@code out}, for a row-major R of rows × columns. */
    default void crossProduct(int rows, double[] factors, int columns, double[] out) {
        double[][] byColumn = new double[columns][rows];
        for (int at = 0; at < rows * columns; at++) {
            byColumn[at % columns][at / columns] = factors[at];
        }
        addGradient(0, rows, byColumn, out, 0);
    }

    /** Adds Xᵀ factors(X w) on the first {@code rows} rows to {@code out}. */
    default void fused(int rows, double[] weights, Kernels.RowFactors factors, double[] out) {
        double[] z = new double[rows];
        project(IntStream.range(0, width()).toArray(), weights, 0, rows, z);
        factors.apply(0, rows, z, 0);
        crossProduct(rows, z, 1, out);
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
