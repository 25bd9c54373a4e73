package io.github.indexfit.internal.moment;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.kernels.Kernels;
import java.util.SplittableRandom;

/** Tensors of order 0 to 3 over d features, each held whole in a row-major array. */
public final class Tensors {
    private Tensors() {}

    /** d to a small power. */
    static int size(int d, int order) {
        int size = 1;
        for (int k = 0; k < order; k++) {
            size = Math.multiplyExact(size, d);
        }
        return size;
    }

    /** Independent standard Gaussian entries. */
    public static double[] gaussian(int length, SplittableRandom random) {
        double[] entries = new double[length];
        for (int k = 0; k < length; k++) {
            entries[k] = random.nextGaussian();
        }
        return entries;
    }

    /** A copy of length 1. A zero vector has no direction, and gives the first axis. */
    public static double[] unit(double[] v) {
        double largest = 0;
        for (double entry : requireFinite(v)) {
            largest = Math.max(largest, Math.abs(entry));
        }
        double[] unit = new double[v.length];
        if (largest == 0) {
            unit[0] = 1;
            return unit;
        }
        for (int k = 0; k < v.length; k++) {
            unit[k] = v[k] / largest;
        }
        return scaled(1 / Math.sqrt(dot(unit, unit)), unit);
    }

    public static double dot(double[] a, double[] b) {
        return Kernels.get().dot(a, 0, b, 0, a.length);
    }

    /** The product of a row-major matrix with a vector. */
    public static double[] times(double[] matrix, double[] v) {
        double[] product = new double[matrix.length / v.length];
        Kernels.get().project(matrix, 0, product.length, v.length, v, product);
        return product;
    }

    /** A copy times a factor. */
    public static double[] scaled(double factor, double[] v) {
        double[] scaled = new double[v.length];
        Kernels.get().axpy(factor, v, 0, scaled, 0, v.length);
        return scaled;
    }

    /** The same sums, unless they are so large that their squares overflow. */
    public static double[] requireFinite(double[] sums) {
        if (!Double.isFinite(dot(sums, sums))) {
            throw new InvalidInputException("The moments of the data overflow. This method takes the features as "
                    + "standard Gaussian: rescale the columns, or use --method auto.");
        }
        return sums;
    }

    /** Copies the upper triangle of a d × d matrix that starts at {@code at} onto the lower one. */
    public static void mirror(double[] matrix, int at, int d) {
        for (int i = 1; i < d; i++) {
            for (int j = 0; j < i; j++) {
                matrix[at + i * d + j] = matrix[at + j * d + i];
            }
        }
    }

    /** The sum over the first two indices being equal. */
    static double[] trace(double[] tensor, int d) {
        int rest = tensor.length / d / d;
        double[] traced = new double[rest];
        for (int i = 0; i < d; i++) {
            Kernels.get().axpy(1, tensor, (i * d + i) * rest, traced, 0, rest);
        }
        return traced;
    }

    /** The mean over all orderings of the indices. */
    static double[] symmetrise(double[] t, int d, int order) {
        if (order < 2) {
            return t;
        }
        double[] mean = new double[t.length];
        for (int i = 0; i < d; i++) {
            for (int j = 0; j < d; j++) {
                int ij = i * d + j;
                int ji = j * d + i;
                if (order == 2) {
                    mean[ij] = (t[ij] + t[ji]) / 2;
                }
                for (int k = 0; order == 3 && k < d; k++) {
                    double sum = t[ij * d + k] + t[ji * d + k] + t[k * d * d + ij] + t[k * d * d + ji];
                    mean[ij * d + k] = (sum + t[(i * d + k) * d + j] + t[(j * d + k) * d + i]) / 6;
                }
            }
        }
        return mean;
    }
}
