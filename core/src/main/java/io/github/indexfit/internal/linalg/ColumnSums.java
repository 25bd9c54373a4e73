package io.github.indexfit.internal.linalg;

import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;

/** The sums of z = (x − centre) · scale over the rows of a matrix, for each column, with the ends of x. */
public final class ColumnSums {
    private final int width;
    private final double[] sums;

    /** For a row-major x. A gap makes its column's sums NaN. */
    public ColumnSums(double[] x, int rows, double[] centre, double[] scale, double[] weights) {
        width = centre.length;
        sums = new double[5 * width];
        Arrays.fill(sums, 3 * width, 4 * width, Double.POSITIVE_INFINITY);
        Arrays.fill(sums, 4 * width, 5 * width, Double.NEGATIVE_INFINITY);
        Kernels.get().columnSums(x, 0, rows, width, centre, scale, weights, sums);
    }

    /** Σ w z. */
    public double sum(int k) {
        return sums[k];
    }

    /** Σ w z². */
    public double squares(int k) {
        return sums[width + k];
    }

    /** Σ (w z²)². */
    public double squaredSquares(int k) {
        return sums[2 * width + k];
    }

    public double low(int k) {
        return sums[3 * width + k];
    }

    public double high(int k) {
        return sums[4 * width + k];
    }
}
