package io.github.indexfit.internal.propagation;

import io.github.indexfit.internal.data.Cancellation;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;

/**
 * G = Q T Q*, with T real and tridiagonal, and Q a product of Householder's reflections and of phases. Any ridge then
 * costs 2d² multiplications, as it would with eigenvectors, but the reduction takes only ⅔d³. Complex numbers take
 * four times as many, in real arithmetic: a complex reflection along v is a real one along v and another along iv.
 */
public final class TridiagonalGram implements Gram {
    private final Kernels kernels = Kernels.get();
    private final int order;
    private final int parts;
    private final double[] diagonal;

    /** Entry k couples the unknowns k − 1 and k. */
    private final double[] beside;

    /** For each k, the real directions of the reflection that cleared row k, each of length √2 or 0. */
    private final double[][][] reflections;

    /** The number of modulus 1 for each unknown that makes T real. */
    private final double[][] phases;

    /** Takes over the rows of the lower triangle of a Hermitian matrix, of which row k has k + 1 numbers. */
    public TridiagonalGram(double[][] lower, int parts) {
        this.parts = parts;
        order = lower.length;
        diagonal = new double[order];
        beside = new double[order];
        reflections = new double[order][0][];
        phases = new double[order][];
        phases[order - 1] = new double[] {1, 0};
        for (int k = order - 1; k > 0; k--) {
            Cancellation.check();
            diagonal[k] = lower[k][k * parts];
            reduce(lower, k);
            lower[k] = new double[0];
        }
        diagonal[0] = lower[0][0];
    }

    /** From the upper triangle of a real symmetric matrix. */
    public static TridiagonalGram of(double[] matrix, int order) {
        double[][] lower = new double[order][];
        for (int i = 0; i < order; i++) {
            lower[i] = new double[i + 1];
            for (int j = 0; j <= i; j++) {
                lower[i][j] = matrix[j * order + i];
            }
        }
        return new TridiagonalGram(lower, 1);
    }

    /** Reflects the first k unknowns so that only the last of them is coupled to unknown k. */
    private void reduce(double[][] lower, int k) {
        double[] v = conjugate(Arrays.copyOf(lower[k], k * parts));
        int last = (k - 1) * parts;
        double length = Math.sqrt(Dense.dot(v, v));
        double imaginary = parts == 2 ? v[last + 1] : 0;
        double modulus = Math.hypot(v[last], imaginary);
        double[] phase = modulus > 0 ? new double[] {v[last] / modulus, imaginary / modulus} : new double[] {1, 0};
        // The column becomes −length · phase in its last place.
        beside[k] = -length;
        phases[k - 1] = new double[] {
            phase[0] * phases[k][0] - phase[1] * phases[k][1], phase[0] * phases[k][1] + phase[1] * phases[k][0]
        };
        if (length > 0) {
            for (int part = 0; part < parts; part++) {
                v[last + part] += length * phase[part];
            }
            v = Dense.scaled(v, 1 / Math.sqrt(length * (length + modulus)));
            reflections[k] = directions(v);
            reflect(lower, k, v);
        }
    }

    /** G ← G − v w* − w v*, with p = G v and w = p − ½ (v* p) v. */
    private void reflect(double[][] lower, int size, double[] v) {
        double[][] vs = directions(conjugate(v));
        double[] w = product(lower, size, vs);
        kernels.axpy(-Dense.dot(v, w) / 2, v, 0, w, 0, w.length);
        double[][] ws = directions(conjugate(w));
        for (int i = 0; i < size; i++) {
            for (int part = 0; part < parts; part++) {
                kernels.axpy(-v[i * parts + part], ws[part], 0, lower[i], 0, lower[i].length);
                kernels.axpy(-w[i * parts + part], vs[part], 0, lower[i], 0, lower[i].length);
            }
        }
    }

    /** G v from the lower triangle and the directions of v's conjugate. */
    private double[] product(double[][] lower, int size, double[][] conjugated) {
        double[] product = new double[size * parts];
        double[][] upper = new double[parts][size * parts];
        for (int i = 0; i < size; i++) {
            for (int part = 0; part < parts; part++) {
                product[i * parts + part] = kernels.dot(lower[i], 0, conjugated[part], 0, lower[i].length);
                kernels.axpy(conjugated[part][i * parts], lower[i], 0, upper[part], 0, i * parts);
            }
        }
        kernels.axpy(1, Interleaved.conjugateSum(upper), 0, product, 0, product.length);
        return product;
    }

    private double[] conjugate(double[] v) {
        return Interleaved.conjugate(v, parts);
    }

    private double[][] directions(double[] v) {
        return Interleaved.directions(v, parts);
    }

    @Override
    public double scale() {
        return Statistics.mean(diagonal);
    }

    @Override
    public double[] solve(double ridge, double[] b, double[] guess) {
        double[] x = b.clone();
        for (int k = order - 1; k > 0; k--) {
            reflect(reflections[k], x);
        }
        turn(x, -1);
        double[] pivots = pivots(ridge);
        for (int at = parts; at < x.length; at++) {
            x[at] -= beside[at / parts] / pivots[at / parts - 1] * x[at - parts];
        }
        for (int at = x.length - 1; at >= 0; at--) {
            int k = at / parts;
            x[at] = (x[at] - (k + 1 < order ? beside[k + 1] * x[at + parts] : 0)) / pivots[k];
        }
        turn(x, 1);
        for (int k = 1; k < order; k++) {
            reflect(reflections[k], x);
        }
        return x;
    }

    private void reflect(double[][] directions, double[] x) {
        for (double[] v : directions) {
            kernels.axpy(-kernels.dot(v, 0, x, 0, v.length), v, 0, x, 0, v.length);
        }
    }

    /** Multiplies by the phases, or for the sign −1 by their conjugates. */
    private void turn(double[] x, int sign) {
        for (int k = 0; k < order; k++) {
            double real = x[k * parts];
            x[k * parts] *= phases[k][0];
            if (parts == 2) {
                x[2 * k] -= sign * phases[k][1] * x[2 * k + 1];
                x[2 * k + 1] = phases[k][0] * x[2 * k + 1] + sign * phases[k][1] * real;
            }
        }
    }

    /** The D of T + μ = L D Lᵀ. Only rounding could take an entry below μ. */
    private double[] pivots(double ridge) {
        double[] pivots = new double[order];
        for (int k = 0; k < order; k++) {
            pivots[k] = ridge + Math.max(0, diagonal[k] - (k > 0 ? beside[k] * beside[k] / pivots[k - 1] : 0));
        }
        return pivots;
    }

    /** The derivative by μ of log det(T + μ), which is the sum of the pivots' logarithms. */
    @Override
    public double inverseTrace(double ridge) {
        double[] pivots = pivots(ridge);
        double slope = 1;
        double trace = 1 / pivots[0];
        for (int k = 1; k < order; k++) {
            double multiplier = beside[k] / pivots[k - 1];
            slope = 1 + multiplier * multiplier * slope;
            trace += slope / pivots[k];
        }
        return trace;
    }
}
