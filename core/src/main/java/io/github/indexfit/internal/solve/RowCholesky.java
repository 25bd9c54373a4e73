package io.github.indexfit.internal.solve;

/**
 * Factors each row's K × K curvature as L Lᵀ, for a chunk of rows at once. Entry (k, a) of row i is at
 * (k · K + a) · count + i. When K is 1, L is the square root.
 */
final class RowCholesky {
    private RowCholesky() {}

    /** Overwrites the lower triangle of each curvature with L. A pivot that is not positive gives a column of zeros. */
    static void factor(double[] matrix, int order, int count) {
        for (int a = 0; a < order; a++) {
            int pivot = (a * order + a) * count;
            for (int k = a; k < order; k++) {
                int entry = (k * order + a) * count;
                for (int b = 0; b < a; b++) {
                    subtractProducts(matrix, (k * order + b) * count, matrix, (a * order + b) * count, entry, count);
                }
                if (k > a) {
                    divide(matrix, entry, matrix, pivot, count);
                } else {
                    for (int i = pivot; i < pivot + count; i++) {
                        matrix[i] = matrix[i] < 0 ? 0 : Math.sqrt(matrix[i]);
                    }
                }
            }
        }
    }

    /** Overwrites each row's vector v, whose entry k is at k · count + i, with L⁻¹v. */
    static void solve(double[] factor, int order, int count, double[] vectors) {
        for (int k = 0; k < order; k++) {
            for (int a = 0; a < k; a++) {
                subtractProducts(factor, (k * order + a) * count, vectors, a * count, k * count, count);
            }
            divide(vectors, k * count, factor, (k * order + k) * count, count);
        }
    }

    private static void subtractProducts(double[] factor, int at, double[] values, int from, int to, int count) {
        for (int i = 0; i < count; i++) {
            values[to + i] -= factor[at + i] * values[from + i];
        }
    }

    private static void divide(double[] values, int at, double[] factor, int pivot, int count) {
        for (int i = 0; i < count; i++) {
            values[at + i] = factor[pivot + i] > 0 ? values[at + i] / factor[pivot + i] : 0;
        }
    }
}
