package io.github.indexfit.internal.feature;

import java.util.Arrays;

/**
 * A thread's copy of a few rows, column by column. Many sparse terms then read whole columns, in loops that the compiler
 * vectorises, where each would otherwise pick single numbers from every row.
 */
final class ColumnTile implements Projector {
    /** With 1,000 columns the tile then takes half of a 1 MB second-level cache. */
    private static final int ROWS = 64;

    private static final int LEAST_ROWS = 16;
    private static final int MOST_COLUMNS = 4096;
    private static final ThreadLocal<double[][]> BUFFER = ThreadLocal.withInitial(() -> new double[0][]);

    private final DenseFeatures source;
    private final double[][] columns;
    private int loadedFrom;
    private int loadedCount;

    /** Borrows the calling thread's buffer, so a thread can use one tile at a time. */
    ColumnTile(DenseFeatures source) {
        this.source = source;
        if (BUFFER.get().length < source.width()) {
            BUFFER.set(new double[source.width()][ROWS]);
        }
        columns = BUFFER.get();
    }

    /** Whether sparse terms with this many weights read each column often enough to repay the copy. */
    static boolean pays(long sparseWeights, int rows, int width) {
        return rows >= LEAST_ROWS && width <= MOST_COLUMNS && sparseWeights >= 2L * width;
    }

    @Override
    public int chunkRows() {
        return ROWS;
    }

    private void load(int from, int count) {
        double[] x = source.x();
        int width = source.width();
        int i = 0;
        for (; i + 8 <= count; i += 8) {
            copyEight(x, (from + i) * width, width, i);
        }
        for (; i < count; i++) {
            for (int k = 0; k < width; k++) {
                columns[k][i] = x[(from + i) * width + k];
            }
        }
        loadedFrom = from;
        loadedCount = count;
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

    /** Adds in the order of {@link DenseFeatures#project}, and so gives the same bits. */
    @Override
    public void project(int[] support, double[] weights, int from, int count, double[] z) {
        if (support.length == source.width()) {
            source.project(support, weights, from, count, z);
            return;
        }
        if (from != loadedFrom || count != loadedCount) {
            load(from, count);
        }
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
