package io.github.indexfit.internal.propagation;

import java.util.Arrays;

/** Complex products from real kernels, on vectors that hold each real part before its imaginary part. */
public final class Interleaved {
    private Interleaved() {}

    /** A copy of v, conjugated if it has two parts. */
    public static double[] conjugate(double[] v, int parts) {
        double[] conjugate = v.clone();
        for (int k = 1; parts == 2 && k < v.length; k += 2) {
            conjugate[k] = -v[k];
        }
        return conjugate;
    }

    /** Σ cᵢ conj(aᵢ), from the sums of the vectors aᵢ weighted by each part of cᵢ. It overwrites the first sum. */
    public static double[] conjugateSum(double[][] sums) {
        double[] sum = sums[0];
        for (int k = 0; sums.length == 2 && k < sum.length; k += 2) {
            sum[k] += sums[1][k + 1];
            sum[k + 1] = sums[1][k] - sum[k + 1];
        }
        return sum;
    }

    /** |v[i]|². */
    public static double square(double[] v, int i, int parts) {
        return parts == 1 ? v[i] * v[i] : v[2 * i] * v[2 * i] + v[2 * i + 1] * v[2 * i + 1];
    }

    /** The directions of v's conjugate. Their real dot products with a row a are the parts of Σ aₖ vₖ. */
    static double[][] conjugateDirections(double[] v, int parts) {
        if (parts == 1) {
            return new double[][] {v};
        }
        double[] conjugate = new double[v.length];
        double[] turned = new double[v.length];
        for (int k = 0; k < v.length; k += 2) {
            conjugate[k] = v[k];
            conjugate[k + 1] = -v[k + 1];
            turned[k] = v[k + 1];
            turned[k + 1] = v[k];
        }
        return new double[][] {conjugate, turned};
    }

    /** |v[i]| for each i. */
    public static double[] moduli(double[] v, int parts) {
        double[] moduli = new double[v.length / parts];
        Arrays.setAll(moduli, i -> Math.sqrt(square(v, i, parts)));
        return moduli;
    }
}
