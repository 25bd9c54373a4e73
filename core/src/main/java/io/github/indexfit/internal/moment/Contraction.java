package io.github.indexfit.internal.moment;

import io.github.indexfit.kernels.Kernels;
import java.io.Serializable;

/**
 * The sum over rows of t · x^⊗copies ⊗ ⟨V, x^⊗contracted⟩, where the bracket leaves V's other indices free. Both of
 * its heavy steps are matrix products over a chunk of rows. With no contraction and V = 1 it is a raw moment.
 *
 * @param tensor V, symmetric and of order {@code contracted + free}
 */
record Contraction(int copies, double[] tensor, int contracted, int free) implements Serializable {
    private static final int SCRATCH_DOUBLES = 1 << 14;

    /** Σ t x^⊗order. */
    static Contraction moment(int order) {
        return new Contraction(order, new double[] {1}, 0, 0);
    }

    int size(int d) {
        return Tensors.size(d, copies + free);
    }

    /** Whether the sum is a weighted Gram matrix, of which only the upper triangle is added. */
    boolean isGram() {
        return copies == 2 && free == 0;
    }

    /** Adds the first {@code rows} rows of x, with factors t, into {@code sum}. */
    void add(double[] x, int rows, int d, double[] t, double[] sum) {
        Kernels kernels = Kernels.get();
        int kept = Tensors.size(d, free);
        int bracketWidth = contracted == 0 ? kept : tensor.length / d;
        int factorWidth = isGram() ? 1 : kept * Tensors.size(d, Math.max(0, copies - 1));
        int chunk = Math.min(rows, Math.max(32, SCRATCH_DOUBLES / Math.max(d, Math.max(bracketWidth, factorWidth))));
        double[] right = contracted == 2 && free == 0 ? triangular(d) : tensor;
        double[] brackets = new double[chunk * bracketWidth];
        double[] factors = new double[chunk * factorWidth];
        for (int from = 0; from < rows; from += chunk) {
            int count = Math.min(chunk, rows - from);
            if (contracted > 0 && bracketWidth == 1) {
                kernels.project(x, from, count, d, tensor, brackets);
            } else if (contracted > 0) {
                kernels.multiply(x, from, count, d, right, bracketWidth, brackets);
            }
            for (int i = 0; i < count; i++) {
                int row = (from + i) * d;
                finishBracket(x, row, d, brackets, i * bracketWidth, bracketWidth, kept);
                for (int k = 0; k < kept; k++) {
                    factors[i * factorWidth + k] = t[from + i] * brackets[i * bracketWidth + k];
                }
                for (int copy = 1; copy < copies && !isGram(); copy++) {
                    appendCopy(x, row, d, factors, i * factorWidth, kept * Tensors.size(d, copy - 1));
                }
            }
            accumulate(x, from, count, d, factors, factorWidth, sum);
        }
    }

    /** The upper triangular U with xᵀUx = xᵀVx, whose product takes half the time. */
    private double[] triangular(int d) {
        double[] upper = new double[d * d];
        for (int i = 0; i < d; i++) {
            upper[i * d + i] = tensor[i * d + i];
            Kernels.get().axpy(2, tensor, i * d + i + 1, upper, i * d + i + 1, d - i - 1);
        }
        return upper;
    }

    /** Contracts the indices that the matrix product left, in place, until {@code kept} numbers remain. */
    private void finishBracket(double[] x, int row, int d, double[] brackets, int at, int width, int kept) {
        if (contracted == 0) {
            System.arraycopy(tensor, 0, brackets, at, kept);
        }
        int left = width;
        for (int index = 1; index < contracted; index++) {
            left /= d;
            for (int k = 0; k < left; k++) {
                brackets[at + k] = Kernels.get().dot(brackets, at + k * d, x, row, d);
            }
        }
    }

    /** Replaces {@code width} factors by their outer product with the row, from the end so that none is lost. */
    private static void appendCopy(double[] x, int row, int d, double[] factors, int at, int width) {
        for (int k = width - 1; k >= 0; k--) {
            double factor = factors[at + k];
            for (int c = 0; c < d; c++) {
                factors[at + k * d + c] = factor * x[row + c];
            }
        }
    }

    private void accumulate(double[] x, int from, int count, int d, double[] factors, int width, double[] sum) {
        Kernels kernels = Kernels.get();
        if (isGram()) {
            kernels.gram(x, from, count, d, factors, sum);
        } else if (copies == 0) {
            for (int i = 0; i < count; i++) {
                kernels.axpy(1, factors, i * width, sum, 0, width);
            }
        } else if (width == 1) {
            kernels.accumulate(x, from, count, d, factors, sum);
        } else {
            kernels.crossProduct(x, from, count, d, factors, width, sum);
        }
    }

    /** The same sum from the raw moment Σ t x^⊗(copies + contracted), with no visit to the rows. */
    double[] fromMoment(double[] moment, int d) {
        double[] sum = new double[size(d)];
        int inner = Tensors.size(d, contracted);
        if (free == 0) {
            Kernels.get().project(moment, 0, sum.length, inner, tensor, sum);
        } else {
            Kernels.get().multiply(moment, 0, Tensors.size(d, copies), inner, tensor, Tensors.size(d, free), sum);
        }
        return sum;
    }
}
