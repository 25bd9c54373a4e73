package io.github.indexfit.internal.term;

import io.github.indexfit.kernels.Kernels;
import java.io.Serializable;
import java.util.List;

/** The linear predictor η(x) = intercept + Σ g_j(w_j·x), before any offset and the family's function. */
public record Predictor(double intercept, List<IndexTerm> terms) implements Serializable {

    /** Overwrites z with one term's index on {@code count} rows of x, from row {@code from}. */
    public static void index(IndexTerm term, double[] x, int from, int count, int width, double[] z) {
        int[] support = term.support();
        double[] weights = term.weights();
        if (support.length == width) {
            Kernels.get().project(x, from, count, width, weights, z);
            return;
        }
        int whole = count - count % 4;
        for (int i = 0; i < whole; i += 4) {
            indexFour(support, weights, x, (from + i) * width, width, z, i);
        }
        for (int i = whole; i < count; i++) {
            int row = (from + i) * width;
            double sum = 0;
            for (int k = 0; k < support.length; k++) {
                sum += weights[k] * x[row + support[k]];
            }
            z[i] = sum;
        }
    }

    /** Four rows share each weight, and their sums do not wait for each other. */
    private static void indexFour(int[] support, double[] weights, double[] x, int row, int width, double[] z, int i) {
        double a = 0;
        double b = 0;
        double c = 0;
        double d = 0;
        for (int k = 0; k < support.length; k++) {
            int at = row + support[k];
            a += weights[k] * x[at];
            b += weights[k] * x[at + width];
            c += weights[k] * x[at + 2 * width];
            d += weights[k] * x[at + 3 * width];
        }
        z[i] = a;
        z[i + 1] = b;
        z[i + 2] = c;
        z[i + 3] = d;
    }

    /** Overwrites {@code eta} with η on the first {@code rows} rows of x. */
    public void evaluate(double[] x, int rows, int width, double[] eta) {
        boolean byColumns = ColumnTile.pays(terms, rows, width);
        int chunk = Math.min(rows, byColumns ? ColumnTile.ROWS : 256);
        double[] z = new double[chunk];
        double[] value = new double[chunk];
        double[] slope = new double[chunk];
        java.util.Arrays.fill(eta, 0, rows, intercept);
        for (int from = 0; from < rows; from += chunk) {
            int count = Math.min(chunk, rows - from);
            ColumnTile tile = byColumns ? ColumnTile.of(x, from, count, width) : null;
            for (IndexTerm term : terms) {
                if (tile != null && term.support().length < width) {
                    tile.index(term, count, z);
                } else {
                    index(term, x, from, count, width, z);
                }
                term.curve().evaluate(z, count, value, slope);
                for (int i = 0; i < count; i++) {
                    eta[from + i] += value[i];
                }
            }
        }
    }
}
