package io.github.indexfit.kernels;

import org.jspecify.annotations.Nullable;

/**
 * The hot loops, over row-major {@code double[]} matrices. A matrix argument {@code (x, from, count, d)} stands for
 * rows {@code from} to {@code from + count - 1} of a matrix with d columns. Per-row vectors start at index 0, which
 * is row {@code from}. Every method is safe to call from many threads, gives the same bits on every call, handles any
 * size, and allocates nothing once warm.
 */
public interface Kernels {

    /** The kernels of this JVM: scalar at first, and vectorised once that is faster, with the same bits. */
    static Kernels get() {
        return KernelChoice.chosen();
    }

    /** Turns indices into row factors, in the middle of {@link #fused}, which it must not call again. */
    @FunctionalInterface
    interface RowFactors {
        /** Replaces {@code z[at + i]}, the index of row {@code row + i}, by that row's factor, for i below count. */
        void apply(int row, int count, double[] z, int at);
    }

    /** z = X w. */
    void project(double[] x, int from, int count, int d, double[] w, double[] z);

    /** g += Xᵀ r. */
    void accumulate(double[] x, int from, int count, int d, double[] r, double[] g);

    /** z = X w, r = factors(z), g += Xᵀ r, for the first {@code rows} rows, reading X from memory once. */
    void fused(double[] x, int rows, int d, double[] w, RowFactors factors, double[] g);

    /**
     * Adds Xᵀ diag(weights) X to the upper triangle of the d × d matrix {@code out}; entries below the diagonal are
     * unspecified afterwards. Weights may have either sign, and are all 1 when null.
     */
    default void gram(double[] x, int from, int count, int d, double @Nullable [] weights, double[] out) {
        gram(x, from, count, d, weights, out, 0, 1);
    }

    /** One of several parts of that sum. They write to different entries, so each may have a thread of its own. */
    void gram(double[] x, int from, int count, int d, double @Nullable [] weights, double[] out, int part, int parts);

    /** C = X B, for B of d × columns and C of count × columns. An upper triangular B takes half the time. */
    void multiply(double[] x, int from, int count, int d, double[] b, int columns, double[] c);

    /** C += Rᵀ X, for R of count × columns and C of columns × d. */
    void crossProduct(double[] x, int from, int count, int d, double[] r, int columns, double[] c);

    /** out[i·stride + column + k] = factors[i] · (X[i][k] − centre[k]) · scale[k]. */
    void scaleRows(
            double[] x,
            int from,
            int count,
            int d,
            double[] centre,
            double[] scale,
            double[] factors,
            double[] out,
            int stride,
            int column);

    /**
     * Adds each column's sums to the 5 × d matrix {@code out}. With z = (x − centre) · scale, its rows are Σ w z, Σ w z² and
     * Σ (w z²)², and then the least and the greatest x.
     */
    void columnSums(
            double[] x, int from, int count, int d, double[] centre, double[] scale, double[] weights, double[] out);

    /** Overwrites each t with the smooth ReLU σ = (u + √(u² + ¼)) / 2 of u = t + slopes, and the slopes with σ′. */
    void smoothRelu(double[] t, double[] slopes, int length);

    /** x[at + k] = √|x[at + k] + added[k] + shift| for k below length. */
    void roots(double[] x, int at, double[] added, double shift, int length);

    /** x[k] = 1 / (x[k] + shift) for k below length. */
    void reciprocals(double[] x, double shift, int length);

    /** y[yAt + k] *= x[xAt + k] for k below length. */
    void times(double[] x, int xAt, double[] y, int yAt, int length);

    /** Pulls the rows into the cache, faster than code that picks single numbers from them would. */
    void prefetch(double[] x, int from, int count, int d);

    /** Σ a[aAt + i] · b[bAt + i] for i below length. */
    double dot(double[] a, int aAt, double[] b, int bAt, int length);

    /** y[yAt + i] += factor · x[xAt + i] for i below length. */
    void axpy(double factor, double[] x, int xAt, double[] y, int yAt, int length);
}
