package io.github.indexfit.internal.term;

import java.util.Arrays;
import java.util.List;

/**
 * A thread's copy of a few rows, column by column. Many sparse terms then read whole columns, in loops that the compiler
 * vectorises, where each would otherwise pick single numbers from every row.
 */
final class ColumnTile {
    /** With 1,000 columns the tile then takes half of a 1 MB second-level cache. */
    static final int ROWS = 64;

    private static final int LEAST_ROWS = 16;
    private static final int MOST_COLUMNS = 4096;
    private static final ThreadLocal<ColumnTile> OWN = ThreadLocal.withInitial(ColumnTile::new);

    private double[][] columns = new double[0][];

    private ColumnTile() {}

    /** Whether the sparse terms read each column often enough to repay the copy. */
    static boolean pays(List<IndexTerm> terms, int rows, int width) {
        long reads = 0;
        for (IndexTerm term : terms) {
            reads += term.support().length < width ? term.support().length : 0;
        }
        return rows >= LEAST_ROWS && width <= MOST_COLUMNS && reads >= 2L * width;
    }

    /** The calling thread's tile, holding up to {@link #ROWS} rows of x from row {@code from}. */
    static ColumnTile of(double[] x, int from, int count, int width) {
        ColumnTile tile = OWN.get();
        if (tile.columns.length < width) {
            tile.columns = new double[width][ROWS];
        }
        int i = 0;
        for (; i + 8 <= count; i += 8) {
            tile.copyEight(x, (from + i) * width, width, i);
        }
        for (; i < count; i++) {
            for (int k = 0; k < width; k++) {
                tile.columns[k][i] = x[(from + i) * width + k];
            }
        }
        return tile;
    }

    /** Eight rows fill a cache line of each column. */
    private void copyEight(double[] x, int at, int width, int i) {
        for (int k = 0; k < width; k++) {
            double[] column = columns[k];
            column[i] = x[at + k];
            column[i + 1] = x[at + width + k];
            column[i + 2] = x[at + 2 * width + k];
            column[i + 3] = x[at + 3 * width + k];
            column[i + 4] = x[at + 4 * width + k];
            column[i + 5] = x[at + 5 * width + k];
            column[i + 6] = x[at + 6 * width + k];
            column[i + 7] = x[at + 7 * width + k];
        }
    }

    /** Overwrites z with a term's index. It adds in the order of {@link Predictor#index}, and so gives the same bits. */
    void index(IndexTerm term, int count, double[] z) {
        int[] support = term.support();
        double[] weights = term.weights();
        Arrays.fill(z, 0, count, 0);
        int k = 0;
        for (; k + 4 <= support.length; k += 4) {
            addFour(support, weights, k, count, z);
        }
        for (; k < support.length; k++) {
            double[] column = columns[support[k]];
            double weight = weights[k];
            for (int i = 0; i < count; i++) {
                z[i] += weight * column[i];
            }
        }
    }

    private void addFour(int[] support, double[] weights, int k, int count, double[] z) {
        double[] a = columns[support[k]];
        double[] b = columns[support[k + 1]];
        double[] c = columns[support[k + 2]];
        double[] d = columns[support[k + 3]];
        double wa = weights[k];
        double wb = weights[k + 1];
        double wc = weights[k + 2];
        double wd = weights[k + 3];
        for (int i = 0; i < count; i++) {
            z[i] = z[i] + wa * a[i] + wb * b[i] + wc * c[i] + wd * d[i];
        }
    }
}
