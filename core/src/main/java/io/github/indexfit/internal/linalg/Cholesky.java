package io.github.indexfit.internal.linalg;

import io.github.indexfit.internal.data.Cancellation;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;

/**
 * A = L Lᵀ for a symmetric matrix that is positive definite up to rounding. An unknown whose pivot is lost to rounding
 * is set aside: solutions and the inverse are 0 there. Takes n³/6 multiplications, mostly in matrix products.
 */
public final class Cholesky {
    private static final double LOST = 1e-14;

    /** The columns beside a panel that one thread solves at a time, within its cache. */
    private static final int STRIP = 256;

    private final Kernels kernels = Kernels.get();
    private final int n;
    /** The unknowns that are eliminated between two matrix products: about 2√n, in whole tiles. */
    private final int panel;

    private final double[] lower;
    private final double[] reciprocals;

    /** Reads the upper triangle of a row-major n × n matrix. */
    public Cholesky(double[] matrix, int n) {
        this(matrix, n, LOST);
    }

    /** A pivot counts as lost when it is below this share of its diagonal entry. */
    public Cholesky(double[] matrix, int n, double lost) {
        this(matrix, n, lost, Workers.of(1));
    }

    /** The threads share the work beside each panel, which changes no bit. */
    public Cholesky(double[] matrix, int n, Workers workers) {
        this(matrix, n, LOST, workers);
    }

    private Cholesky(double[] matrix, int n, double lost, Workers workers) {
        this.n = n;
        panel = 16 * (1 + (int) Math.sqrt(n) / 8);
        lower = new double[n * n];
        reciprocals = new double[n];
        double[] rest = matrix;
        for (int first = 0; first < n; first += panel) {
            Cancellation.check();
            for (int j = first; j < Math.min(n, first + panel); j++) {
                factorColumn(rest, first, j, lost * matrix[j * n + j]);
            }
            if (first + panel < n) {
                int left = n - first - panel;
                rest = eliminated(rest, first, first == 0 ? new double[left * left] : rest, workers);
            }
        }
    }

    /**
     * Column j within its panel, from the Schur complement of the unknowns before {@code first}. Its entries do not wait
     * for each other, as those of a row would.
     */
    private void factorColumn(double[] rest, int first, int j, double least) {
        int own = j - first;
        int row = j * n + first;
        int diagonal = own * (n - first + 1);
        double pivot = rest[diagonal] - kernels.dot(lower, row, lower, row, own);
        if (!(pivot > least && pivot > 0)) {
            return;
        }
        lower[row + own] = Math.sqrt(pivot);
        reciprocals[j] = 1 / lower[row + own];
        for (int i = j + 1; i < Math.min(n, first + panel); i++) {
            lower[i * n + j] =
                    (rest[diagonal + i - j] - kernels.dot(lower, i * n + first, lower, row, own)) * reciprocals[j];
        }
    }

    /** Fills L below a panel, and writes the next Schur complement to {@code next}, which may be {@code rest} itself. */
    private double[] eliminated(double[] rest, int first, double[] next, Workers workers) {
        int order = n - first;
        int left = order - panel;
        double[] beside = new double[panel * left];
        workers.forEach((left + STRIP - 1) / STRIP, strip -> solveStrip(rest, first, strip * STRIP, beside));
        for (int k = 0; k < left; k++) {
            System.arraycopy(rest, (panel + k) * (order + 1), next, k * (left + 1), left - k);
        }
        double[] minus = Dense.filled(panel, -1);
        int parts = Math.max(1, Math.min(workers.threads(), left / panel));
        workers.forEach(parts, part -> kernels.gram(beside, 0, panel, left, minus, next, part, parts));
        return next;
    }

    /** Columns of L₁₁⁻¹ A₁₂ from {@code from}, into the row-major {@code beside} and, as rows, into L. */
    private void solveStrip(double[] rest, int first, int from, double[] beside) {
        int order = n - first;
        int left = order - panel;
        int width = Math.min(STRIP, left - from);
        double[] strip = new double[panel * width];
        double[] row = new double[width];
        for (int i = 0; i < panel; i++) {
            int own = (first + i) * n + first;
            System.arraycopy(rest, i * order + panel + from, row, 0, width);
            kernels.accumulate(strip, 0, i, width, Dense.scaled(Arrays.copyOfRange(lower, own, own + i), -1), row);
            kernels.axpy(reciprocals[first + i], row, 0, strip, i * width, width);
            System.arraycopy(strip, i * width, beside, i * left + from, width);
        }
        for (int k = 0; k < width; k++) {
            for (int i = 0; i < panel; i++) {
                lower[(first + panel + from + k) * n + first + i] = strip[i * width + k];
            }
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
        return inverseRoot(0, n);
    }

    /** U for the diagonal block of L from {@code first}. Between its halves, U₁₂ = −U₁₁ L₂₁ᵀ U₂₂. */
    private double[] inverseRoot(int first, int order) {
        Cancellation.check();
        double[] root = new double[order * order];
        if (order <= panel) {
            for (int j = 0; j < order; j++) {
                invertColumn(root, first, order, j);
            }
            return root;
        }
        int top = order / 2;
        int bottom = order - top;
        double[] upperLeft = inverseRoot(first, top);
        double[] lowerRight = inverseRoot(first + top, bottom);
        double[] corner = new double[top * bottom];
        for (int k = 0; k < bottom; k++) {
            for (int i = 0; i < top; i++) {
                corner[i * bottom + k] = -lower[(first + top + k) * n + first + i];
            }
            System.arraycopy(lowerRight, k * bottom, root, (top + k) * order + top, bottom);
        }
        double[] half = new double[corner.length];
        kernels.multiply(corner, 0, top, bottom, lowerRight, bottom, half);
        kernels.multiply(upperLeft, 0, top, top, half, bottom, corner);
        for (int i = 0; i < top; i++) {
            System.arraycopy(upperLeft, i * top, root, i * order, top);
            System.arraycopy(corner, i * bottom, root, i * order + top, bottom);
        }
        return root;
    }

    private void invertColumn(double[] root, int first, int order, int i) {
        root[i * order + i] = reciprocals[first + i];
        for (int j = 0; j < i; j++) {
            root[j * order + i] = -kernels.dot(lower, (first + i) * n + first + j, root, j * order + j, i - j)
                    * reciprocals[first + i];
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
        // U Uᵀ is summed over panels of U's columns, each of which is 0 below its own end.
        double[] inverse = new double[0];
        for (int first = 0; first < n; first += 2 * panel) {
            Cancellation.check();
            int end = Math.min(n, first + 2 * panel);
            double[] columns = new double[(end - first) * end];
            double[] grown = new double[end * end];
            for (int a = 0; a < end; a++) {
                for (int k = first; k < end; k++) {
                    columns[(k - first) * end + a] = root[a * n + k];
                }
                if (a < first) {
                    System.arraycopy(inverse, a * first, grown, a * end, first);
                }
            }
            kernels.gram(columns, 0, end - first, end, null, grown);
            inverse = grown;
        }
        return Dense.symmetrised(inverse, n);
    }
}
