package io.github.indexfit.internal.propagation;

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

    /** v, and iv if it is complex. Their real dot products with x are the parts of v* x. */
    public static double[][] directions(double[] v, int parts) {
        if (parts == 1) {
            return new double[][] {v};
        }
        double[] turned = new double[v.length];
        for (int k = 0; k < v.length; k += 2) {
            turned[k] = -v[k + 1];
            turned[k + 1] = v[k];
        }
        return new double[][] {v, turned};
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

    /** Multiplies each entry by its factor, in place. The factors repeat if there are fewer. */
    public static double[] scale(double[] v, double[] factors, int parts) {
        for (int at = 0; at < v.length; ) {
            for (double factor : factors) {
                for (int part = 0; part < parts; part++) {
                    v[at++] *= factor;
                }
            }
        }
        return v;
    }
}
