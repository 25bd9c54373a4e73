package io.github.indexfit.internal.linalg;

import io.github.indexfit.internal.data.Cancellation;
import io.github.indexfit.kernels.Kernels;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The extreme eigenpairs of a symmetric operator from its products alone, with full reorthogonalisation. It keeps one
 * vector for each step. The operator returns a new array and leaves its argument unchanged.
 */
public final class Lanczos {
    private static final double EXTREMES_TOLERANCE = 1e-6;
    private static final int STEPS_BETWEEN_TESTS = 20;

    private Lanczos() {}

    /** An approximate eigenvalue with its unit vector. */
    public record Pair(double value, double[] vector) {}

    /** The two ends of the spectrum. */
    public record Extremes(Pair lowest, Pair highest) {}

    /** The lowest and highest Ritz pairs after at most {@code steps} products, from a start that is not zero. */
    public static Extremes extremes(UnaryOperator<double[]> operator, double[] start, int steps) {
        return iterate(operator, start, steps, EXTREMES_TOLERANCE, true);
    }

    /** The Ritz pair of largest absolute value, once its residual is below {@code tolerance} times that value. */
    public static Pair dominant(UnaryOperator<double[]> operator, double[] start, int steps, double tolerance) {
        Extremes ends = iterate(operator, start, steps, tolerance, false);
        return -ends.lowest().value() > ends.highest().value() ? ends.lowest() : ends.highest();
    }

    private static Extremes iterate(
            UnaryOperator<double[]> operator, double[] start, int steps, double tolerance, boolean bothEnds) {
        int most = Math.max(1, Math.min(steps, start.length));
        double[] diagonal = new double[most];
        double[] beside = new double[most];
        List<double[]> basis = new ArrayList<>();
        double[] next = start.clone();
        normalise(next);
        double largest = 0;
        while (true) {
            Cancellation.check();
            int last = basis.size();
            basis.add(next);
            next = operator.apply(next);
            diagonal[last] = orthogonalise(next, basis) + orthogonalise(next, basis);
            beside[last] = normalise(next);
            largest = Math.max(largest, Math.abs(diagonal[last]));
            // Both ends seldom settle early, and the small eigenproblem can cost more than a product.
            if (bothEnds
                    && last + 1 < most
                    && (last + 1) % STEPS_BETWEEN_TESTS != 0
                    && beside[last] > tolerance * largest) {
                continue;
            }
            SymmetricEigen ritz = tridiagonal(diagonal, beside, last + 1);
            double[] values = ritz.values();
            // A Ritz pair's residual is the last off-diagonal entry times the last entry of its small eigenvector.
            double allowed = tolerance * Math.max(-values[0], values[last]);
            boolean low = beside[last] * Math.abs(ritz.vector(0)[last]) <= allowed;
            boolean high = beside[last] * Math.abs(ritz.vector(last)[last]) <= allowed;
            boolean dominant = -values[0] > values[last] ? low : high;
            if (last + 1 == most || (bothEnds ? low && high : dominant)) {
                return new Extremes(
                        new Pair(values[0], combine(basis, ritz.vector(0))),
                        new Pair(values[last], combine(basis, ritz.vector(last))));
            }
        }
    }

    /** Takes the basis out of v, and returns the coefficient of its last vector. Twice restores what rounding lost. */
    private static double orthogonalise(double[] v, List<double[]> basis) {
        double coefficient = 0;
        for (double[] q : basis) {
            coefficient = Kernels.get().dot(q, 0, v, 0, v.length);
            Kernels.get().axpy(-coefficient, q, 0, v, 0, v.length);
        }
        return coefficient;
    }

    /** Scales v to length 1 unless it is zero, and returns the length that it had. */
    private static double normalise(double[] v) {
        double length = Math.sqrt(Kernels.get().dot(v, 0, v, 0, v.length));
        for (int k = 0; length > 0 && k < v.length; k++) {
            v[k] /= length;
        }
        return length;
    }

    private static SymmetricEigen tridiagonal(double[] diagonal, double[] beside, int size) {
        double[] matrix = new double[size * size];
        for (int i = 0; i < size; i++) {
            matrix[i * size + i] = diagonal[i];
            if (i + 1 < size) {
                matrix[i * size + i + 1] = beside[i];
            }
        }
        return SymmetricEigen.of(matrix, size);
    }

    private static double[] combine(List<double[]> basis, double[] coefficients) {
        double[] sum = new double[basis.get(0).length];
        for (int i = 0; i < coefficients.length; i++) {
            Kernels.get().axpy(coefficients[i], basis.get(i), 0, sum, 0, sum.length);
        }
        return sum;
    }
}
