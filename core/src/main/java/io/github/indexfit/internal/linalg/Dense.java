package io.github.indexfit.internal.linalg;

import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Small operations on vectors and row-major matrices. */
public final class Dense {
    private Dense() {}

    public static double dot(double[] a, double[] b) {
        return Kernels.get().dot(a, 0, b, 0, a.length);
    }

    /** The Euclidean length, safe from overflow and underflow. */
    public static double length(double[] v) {
        double largest = 0;
        for (double entry : v) {
            largest = Math.max(largest, Math.abs(entry));
        }
        if (largest == 0) {
            return 0;
        }
        double sum = 0;
        for (double entry : v) {
            sum += (entry / largest) * (entry / largest);
        }
        return largest * Math.sqrt(sum);
    }

    public static double[] scaled(double[] v, double factor) {
        double[] scaled = new double[v.length];
        for (int k = 0; k < v.length; k++) {
            scaled[k] = factor * v[k];
        }
        return scaled;
    }

    /** v over its length; zeros stay zeros. */
    public static double[] unit(double[] v) {
        double length = length(v);
        return scaled(v, length > 0 ? 1 / length : 0);
    }

    /** M v, for M with {@code v.length} columns. */
    public static double[] times(double[] matrix, double[] v) {
        double[] product = new double[v.length == 0 ? 0 : matrix.length / v.length];
        Kernels.get().project(matrix, 0, product.length, v.length, v, product);
        return product;
    }

    /** Copies the upper triangle onto the lower, in place. */
    public static double[] symmetrised(double[] matrix, int n) {
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < i; j++) {
                matrix[i * n + j] = matrix[j * n + i];
            }
        }
        return matrix;
    }

    /** The transpose of an n × n matrix. */
    public static double[] transposed(double[] matrix, int n) {
        return transposed(matrix, n, n);
    }

    /** The transpose of a row-major matrix of this shape. */
    public static double[] transposed(double[] matrix, int rows, int columns) {
        double[] transposed = new double[rows * columns];
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < columns; j++) {
                transposed[j * rows + i] = matrix[i * columns + j];
            }
        }
        return transposed;
    }

    public static double[] filled(int length, double value) {
        double[] filled = new double[length];
        Arrays.fill(filled, value);
        return filled;
    }

    /** Independent standard Gaussian entries. */
    public static double[] gaussian(int length, SplittableRandom random) {
        double[] entries = new double[length];
        for (int k = 0; k < length; k++) {
            entries[k] = random.nextGaussian();
        }
        return entries;
    }

    /** 0, 1, …, n − 1. */
    public static int[] range(int n) {
        int[] range = new int[n];
        for (int k = 0; k < n; k++) {
            range[k] = k;
        }
        return range;
    }

    /** The positions of the {@code count} largest scores, largest first; ties go to the earlier. */
    public static int[] largest(double[] scores, int count) {
        int[] best = new int[Math.min(count, scores.length)];
        int filled = 0;
        for (int k = 0; k < scores.length; k++) {
            int at = filled;
            while (at > 0 && scores[k] > scores[best[at - 1]]) {
                at--;
            }
            if (at < best.length) {
                filled = Math.min(filled + 1, best.length);
                System.arraycopy(best, at, best, at + 1, filled - 1 - at);
                best[at] = k;
            }
        }
        return best;
    }

    /** The Euclidean distance. */
    public static double distance(double[] a, double[] b) {
        double[] difference = a.clone();
        Kernels.get().axpy(-1, b, 0, difference, 0, b.length);
        return length(difference);
    }

    /** The first entry of the largest absolute value; 0 if there is none. */
    public static double heaviest(double[] v) {
        double heaviest = 0;
        for (double entry : v) {
            heaviest = Math.abs(entry) > Math.abs(heaviest) ? entry : heaviest;
        }
        return heaviest;
    }
}
