package io.github.indexfit.internal.linalg;

import io.github.indexfit.internal.data.Cancellation;
import io.github.indexfit.kernels.Kernels;

/**
 * A = L Lᵀ for a symmetric matrix that is positive definite up to rounding. An unknown whose pivot is lost to rounding
 * is set aside: solutions and the inverse are 0 there. Takes n³/6 multiplications.
 */
public final class Cholesky {
    private static final double LOST = 1e-14;

    private final Kernels kernels = Kernels.get();
    private final int n;
    private final double[] lower;
    private final double[] reciprocals;

    /** Reads the upper triangle of a row-major n × n matrix. */
    public Cholesky(double[] matrix, int n) {
        this(matrix, n, LOST);
    }

    /** A pivot counts as lost when it is below this share of its diagonal entry. */
    public Cholesky(double[] matrix, int n, double lost) {
        this.n = n;
        lower = new double[n * n];
        reciprocals = new double[n];
        for (int i = 0; i < n; i++) {
            Cancellation.check();
            factorRow(matrix, i, lost);
        }
    }

    private void factorRow(double[] matrix, int i, double lost) {
        int row = i * n;
        for (int j = 0; j < i; j++) {
            lower[row + j] = (matrix[j * n + i] - kernels.dot(lower, row, lower, j * n, j)) * reciprocals[j];
        }
        double pivot = matrix[row + i] - kernels.dot(lower, row, lower, row, i);
        if (pivot > lost * matrix[row + i] && pivot > 0) {
            lower[row + i] = Math.sqrt(pivot);
            reciprocals[i] = 1 / lower[row + i];
        }
    }

    /** L, row-major. Not a copy. */
    public double[] lower() {
        return lower;
    }

    /** L⁻¹ b. */
    public double[] forward(double[] b) {
        double[] x = new double[n];
        for (int i = 0; i < n; i++) {
            x[i] = (b[i] - kernels.dot(lower, i * n, x, 0, i)) * reciprocals[i];
        }
        return x;
    }

    /** L⁻ᵀ b. */
    public double[] backward(double[] b) {
        double[] x = b.clone();
        for (int i = n - 1; i >= 0; i--) {
            x[i] *= reciprocals[i];
            kernels.axpy(-x[i], lower, i * n, x, 0, i);
        }
        return x;
    }

    /** A⁻¹ b. */
    public double[] solve(double[] b) {
        return backward(forward(b));
    }

    /** The upper triangular U = L⁻ᵀ, row-major, for which A⁻¹ = U Uᵀ. */
    public double[] inverseRoot() {
        double[] root = new double[n * n];
        for (int j = 0; j < n; j++) {
            Cancellation.check();
            invertColumn(root, j);
        }
        return root;
    }

    private void invertColumn(double[] root, int j) {
        root[j * n + j] = reciprocals[j];
        for (int i = j + 1; i < n; i++) {
            root[j * n + i] = -kernels.dot(lower, i * n + j, root, j * n + j, i - j) * reciprocals[i];
        }
    }

    /** Entry (a, b) of A⁻¹, from {@link #inverseRoot}. */
    public static double inverseEntry(double[] root, int n, int a, int b) {
        int from = Math.max(a, b);
        return Kernels.get().dot(root, a * n + from, root, b * n + from, n - from);
    }

    /** A⁻¹, with both triangles. */
    public double[] inverse() {
        double[] root = inverseRoot();
        double[] inverse = new double[n * n];
        for (int a = 0; a < n; a++) {
            Cancellation.check();
            for (int b = a; b < n; b++) {
                inverse[a * n + b] = inverseEntry(root, n, a, b);
            }
        }
        return Dense.symmetrised(inverse, n);
    }
}
