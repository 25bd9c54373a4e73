package io.github.indexfit.kernels;

import static io.github.indexfit.kernels.Loops.WIDTH;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Matrix products by register tiles. The right factor is packed into panels 8 columns wide, so that a tile reads it in
 * sequence. Each entry of a result is one chain of multiply-adds in order of the inner index, whatever the tiling.
 */
final class Products {
    /** Rows in a panel: two panels fill half of a 32 KB first-level cache. */
    static final int DEPTH = 128;

    private Products() {}

    static void gram(Loops loops, double[] x, int from, int count, int d, double @Nullable [] weights, double[] out) {
        Scratch scratch = Scratch.get();
        double[][] panels = scratch.panels(d);
        for (int row = 0; row < count; row += DEPTH) {
            int depth = Math.min(DEPTH, count - row);
            packAll(loops, x, (from + row) * d, d, depth, panels);
            for (int i = 0; i < d; i += WIDTH) {
                double[] left = panels[i / WIDTH];
                if (weights != null) {
                    loops.weigh(left, depth, weights, row, scratch.left);
                    left = scratch.left;
                }
                tileRow(loops, left, panels, depth, out, i, d, i, d, scratch.tile);
            }
        }
    }

    static void crossProduct(Loops loops, double[] x, int from, int count, int d, double[] r, int columns, double[] c) {
        Scratch scratch = Scratch.get();
        double[][] panels = scratch.panels(d);
        for (int row = 0; row < count; row += DEPTH) {
            int depth = Math.min(DEPTH, count - row);
            packAll(loops, x, (from + row) * d, d, depth, panels);
            for (int i = 0; i < columns; i += WIDTH) {
                pack(loops, r, row * columns + i, columns, depth, scratch.left);
                tileRow(loops, scratch.left, panels, depth, c, i, columns, 0, d, scratch.tile);
            }
        }
    }

    static void multiply(Loops loops, double[] x, int from, int count, int d, double[] b, int columns, double[] c) {
        Scratch scratch = Scratch.get();
        double[][] panels = scratch.panels(columns);
        Arrays.fill(c, 0, count * columns, 0);
        for (int k = 0; k < d; k += DEPTH) {
            int depth = Math.min(DEPTH, d - k);
            packAll(loops, b, k * columns, columns, depth, panels);
            for (int i = 0; i < count; i += WIDTH) {
                for (int row = i; row < Math.min(count, i + WIDTH); row++) {
                    packAsColumn(x, (from + row) * d + k, depth, scratch.left, row - i);
                }
                tileRow(loops, scratch.left, panels, depth, c, i, count, 0, columns, scratch.tile);
            }
        }
    }

    /** Adds leftᵀ × panels to up to 8 rows of the rows × columns matrix c, from the given row and column on. */
    private static void tileRow(
            Loops loops,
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
            if (height == WIDTH && width == lanes) {
                loops.tile(left, panels[j / WIDTH], j % WIDTH, depth, c, at, columns);
            } else {
                copy(c, at, columns, spare, 0, WIDTH, height, width);
                loops.tile(left, panels[j / WIDTH], j % WIDTH, depth, spare, 0, WIDTH);
                copy(spare, 0, WIDTH, c, at, columns, height, width);
            }
        }
    }

    private static void packAll(Loops loops, double[] x, int at, int columns, int depth, double[][] panels) {
        for (int j = 0; j < columns; j += WIDTH) {
            pack(loops, x, at + j, columns, depth, panels[j / WIDTH]);
        }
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
