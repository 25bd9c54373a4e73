package io.github.indexfit.internal.moment;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.kernels.Kernels;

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

    /** A copy of length 1. A zero vector has no direction of its own, and gives the first axis. */
    public static double[] direction(double[] v) {
        double[] unit = Dense.unit(requireFinite(v));
        if (Dense.length(unit) == 0) {
            unit[0] = 1;
        }
        return unit;
    }

    /** The same sums, unless they are so large that their squares overflow. */
    public static double[] requireFinite(double[] sums) {
        if (!Double.isFinite(Dense.dot(sums, sums))) {
            throw new InvalidInputException("The moments of the data overflow. This method takes the features as "
                    + "standard Gaussian: rescale the columns, or use --method auto.");
        }
        return sums;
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
