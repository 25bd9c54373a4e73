package io.github.indexfit.kernels;

import static io.github.indexfit.kernels.Loops.WIDTH;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Matrix products by register tiles. The right factor is packed into panels 8 columns wide, so that a tile reads it in
 * sequence. Each entry of a result is one chain of multiply-adds in order of the inner index, whatever the tiling.
 */
final class Products {
    /** Rows in a panel, which then fills half of a 32 KB first-level cache. */
    static final int DEPTH = 256;

    /** Beyond this many columns, panels are half as deep, so that all of them stay in the second-level cache. */
    private static final int MANY_COLUMNS = 256;

    private Products() {}

    static void gram(
            Loops loops,
            boolean pairs,
            double[] x,
            int from,
            int count,
            int d,
            double @Nullable [] weights,
            double[] out) {
        Scratch scratch = Scratch.get();
        double[][] panels = scratch.panels(d);
        for (int row = 0; row < count; row += depthFor(d)) {
            int depth = Math.min(depthFor(d), count - row);
            packAll(loops, x, (from + row) * d, d, depth, scratch);
            for (int i = 0; i < d; i += WIDTH) {
                double[] left = panels[i / WIDTH];
                if (weights != null) {
                    loops.weigh(left, depth, weights, row, scratch.left);
                    left = scratch.left;
                }
                tileRow(loops, pairs, left, panels, depth, out, i, d, i, d, scratch.tile);
            }
        }
    }

    static void crossProduct(
            Loops loops, boolean pairs, double[] x, int from, int count, int d, double[] r, int columns, double[] c) {
        Scratch scratch = Scratch.get();
        double[][] panels = scratch.panels(d);
        for (int row = 0; row < count; row += depthFor(d)) {
            int depth = Math.min(depthFor(d), count - row);
            packAll(loops, x, (from + row) * d, d, depth, scratch);
            for (int i = 0; i < columns; i += WIDTH) {
                pack(loops, r, row * columns + i, columns, depth, scratch.left);
                tileRow(loops, pairs, scratch.left, panels, depth, c, i, columns, 0, d, scratch.tile);
            }
        }
    }

    static void multiply(
            Loops loops, boolean pairs, double[] x, int from, int count, int d, double[] b, int columns, double[] c) {
        Scratch scratch = Scratch.get();
        double[][] panels = scratch.panels(columns);
        Arrays.fill(c, 0, count * columns, 0);
        for (int k = 0; k < d; k += depthFor(columns)) {
            int depth = Math.min(depthFor(columns), d - k);
            packAll(loops, b, k * columns, columns, depth, scratch);
            for (int i = 0; i < count; i += WIDTH) {
                for (int row = i; row < Math.min(count, i + WIDTH); row++) {
                    packAsColumn(x, (from + row) * d + k, depth, scratch.left, row - i);
                }
                tileRow(loops, pairs, scratch.left, panels, depth, c, i, count, 0, columns, scratch.tile);
            }
        }
    }

    /** Adds leftᵀ × panels to up to 8 rows of the rows × columns matrix c, from the given row and column on. */
    private static void tileRow(
            Loops loops,
            boolean pairs,
            double[] left,
            double[][] panels,
            int depth,
            double[] c,
            int row,
            int rows,
            int column,
            int columns,
            double[] spare) {
        int lanes = loops.lanes();
        int height = Math.min(WIDTH, rows - row);
        for (int j = column; j < columns; j += lanes) {
            int width = Math.min(lanes, columns - j);
            int at = row * columns + j;
            if (pairs && height == WIDTH && j + 2 * WIDTH <= columns) {
                loops.tilePair(left, panels[j / WIDTH], panels[j / WIDTH + 1], depth, c, at, columns);
                j += WIDTH;
            } else if (height == WIDTH && width == lanes) {
                loops.tile(left, panels[j / WIDTH], j % WIDTH, depth, c, at, columns);
            } else {
                copy(c, at, columns, spare, 0, WIDTH, height, width);
                loops.tile(left, panels[j / WIDTH], j % WIDTH, depth, spare, 0, WIDTH);
                copy(spare, 0, WIDTH, c, at, columns, height, width);
            }
        }
    }

    private static void packAll(Loops loops, double[] x, int at, int columns, int depth, Scratch scratch) {
        double[][] panels = scratch.panels(columns);
        scratch.sink = touch(x, at, depth * columns);
        for (int j = 0; j < columns; j += WIDTH) {
            pack(loops, x, at + j, columns, depth, panels[j / WIDTH]);
        }
    }

    private static int depthFor(int columns) {
        return columns > MANY_COLUMNS ? DEPTH / 2 : DEPTH;
    }

    /** Pulls a range into the cache in four streams, which memory serves faster than the strides of packing. */
    private static double touch(double[] x, int at, int length) {
        int quarter = length / 4;
        double sum = 0;
        for (int i = at; i < at + quarter; i += WIDTH) {
            sum += (x[i] + x[i + quarter]) + (x[i + 2 * quarter] + x[i + 3 * quarter]);
        }
        return sum;
    }

    private static void packAsColumn(double[] x, int at, int depth, double[] panel, int column) {
        for (int k = 0; k < depth; k++) {
            panel[k * WIDTH + column] = x[at + k];
        }
    }

    /**
     * Packs one panel. A last, narrow panel is filled up with whatever follows in x, which reaches only the part of a
     * tile that is thrown away. Rows too near the end of the array are copied short.
     */
    private static void pack(Loops loops, double[] x, int at, int stride, int depth, double[] panel) {
        int whole = depth;
        while (whole > 0 && at + (whole - 1) * stride > x.length - WIDTH) {
            whole--;
            int start = at + whole * stride;
            System.arraycopy(x, start, panel, whole * WIDTH, x.length - start);
        }
        if (whole > 0) {
            loops.pack(x, at, stride, whole, panel);
        }
    }

    private static void copy(
            double[] source, int sourceAt, int sourceStride, double[] to, int toAt, int toStride, int rows, int width) {
        for (int i = 0; i < rows; i++) {
            System.arraycopy(source, sourceAt + i * sourceStride, to, toAt + i * toStride, width);
        }
    }
}
