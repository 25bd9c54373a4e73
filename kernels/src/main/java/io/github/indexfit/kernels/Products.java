package io.github.indexfit.kernels;

import static io.github.indexfit.kernels.Loops.WIDTH;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Matrix products by register tiles. The right factor is packed into panels 8 columns wide, so that a tile reads it in
 * sequence. Each entry of a result is one chain of multiply-adds in order of the inner index, whatever the tiling.
 */
final class Products {
    /** Rows in a panel. Two panels then fill half of a 32 KB first-level cache. */
    static final int DEPTH = 128;

    private static final int PAIR = 2 * WIDTH;

    private Products() {}

    /** Two panels at a time stay in the first-level cache, while all that lie left of them stream past. */
    static void gram(
            Loops loops,
            boolean pairs,
            double[] x,
            int from,
            int count,
            int d,
            double @Nullable [] weights,
            double[] out,
            int part,
            int parts) {
        Scratch scratch = Scratch.get();
        double[][] panels = scratch.panels(d);
        for (int row = 0; row < count; row += DEPTH) {
            int depth = Math.min(DEPTH, count - row);
            packAll(loops, x, (from + row) * d, d, depth, scratch);
            for (int j = part * PAIR; j < d; j += parts * PAIR) {
                int width = Math.min(PAIR, d - j);
                double[] first = panels[j / WIDTH];
                double[] second = panels[(j + width - 1) / WIDTH];
                if (weights != null) {
                    loops.weigh(first, depth, weights, row, scratch.first);
                    loops.weigh(second, depth, weights, row, scratch.second);
                    first = scratch.first;
                    second = scratch.second;
                }
                for (int i = 0; i <= j; i += WIDTH) {
                    int height = Math.min(WIDTH, d - i);
                    add(loops, pairs, panels[i / WIDTH], first, second, depth, out, i * d + j, d, height, width);
                }
                if (width > WIDTH) {
                    int corner = (j + WIDTH) * (d + 1);
                    int side = width - WIDTH;
                    add(loops, pairs, panels[j / WIDTH + 1], second, second, depth, out, corner, d, side, side);
                }
            }
        }
    }

    static void crossProduct(
            Loops loops, boolean pairs, double[] x, int from, int count, int d, double[] r, int columns, double[] c) {
        Scratch scratch = Scratch.get();
        double[][] panels = scratch.panels(d);
        for (int row = 0; row < count; row += DEPTH) {
            int depth = Math.min(DEPTH, count - row);
            packAll(loops, x, (from + row) * d, d, depth, scratch);
            for (int i = 0; i < columns; i += WIDTH) {
                pack(loops, r, row * columns + i, columns, depth, scratch.first);
                for (int j = 0; j < d; j += PAIR) {
                    int width = Math.min(PAIR, d - j);
                    double[] second = panels[(j + width - 1) / WIDTH];
                    int height = Math.min(WIDTH, columns - i);
                    add(loops, pairs, scratch.first, panels[j / WIDTH], second, depth, c, i * d + j, d, height, width);
                }
            }
        }
    }

    /** Zeros at the foot of B's columns are skipped, so an upper triangular B takes half the time. */
    static void multiply(
            Loops loops, boolean pairs, double[] x, int from, int count, int d, double[] b, int columns, double[] c) {
        Scratch scratch = Scratch.get();
        double[][] panels = scratch.panels(columns);
        int[] depths = scratch.depths(columns);
        Arrays.fill(c, 0, count * columns, 0);
        for (int k = 0; k < d; k += DEPTH) {
            int depth = Math.min(DEPTH, d - k);
            packAll(loops, b, k * columns, columns, depth, scratch);
            for (int j = 0; j < columns; j += PAIR) {
                depths[j / WIDTH] = usedRows(b, k * columns + j, columns, depth, Math.min(PAIR, columns - j));
            }
            for (int i = 0; i < count; i += WIDTH) {
                int height = Math.min(WIDTH, count - i);
                transpose(x, (from + i) * d + k, d, height, depth, scratch.first);
                for (int j = 0; j < columns; j += PAIR) {
                    int width = Math.min(PAIR, columns - j);
                    double[] first = panels[j / WIDTH];
                    double[] second = panels[(j + width - 1) / WIDTH];
                    int at = i * columns + j;
                    add(loops, pairs, scratch.first, first, second, depths[j / WIDTH], c, at, columns, height, width);
                }
            }
        }
    }

    /** The rows of a strip up to the last one that is not all zeros. */
    private static int usedRows(double[] b, int at, int stride, int depth, int width) {
        for (int k = depth; k > 0; k--) {
            for (int j = 0; j < width; j++) {
                if (b[at + (k - 1) * stride + j] != 0) {
                    return k;
                }
            }
        }
        return 0;
    }

    /** Adds leftᵀ × (first, second) to a block of c, at most 8 high and 16 wide. */
    private static void add(
            Loops loops,
            boolean pairs,
            double[] left,
            double[] first,
            double[] second,
            int depth,
            double[] c,
            int at,
            int stride,
            int height,
            int width) {
        int step = pairs && width > WIDTH ? PAIR : loops.lanes();
        if (depth > 0 && (height < WIDTH || width % step != 0)) {
            double[] spare = Scratch.get().tile;
            copy(c, at, stride, spare, 0, PAIR, height, width);
            tiles(loops, step, left, first, second, depth, spare, 0, PAIR, width);
            copy(spare, 0, PAIR, c, at, stride, height, width);
        } else if (depth > 0) {
            tiles(loops, step, left, first, second, depth, c, at, stride, width);
        }
    }

    private static void tiles(
            Loops loops,
            int step,
            double[] left,
            double[] first,
            double[] second,
            int depth,
            double[] c,
            int at,
            int stride,
            int width) {
        if (step == PAIR) {
            loops.tilePair(left, first, second, depth, c, at, stride);
            return;
        }
        for (int j = 0; j < width; j += step) {
            loops.tile(left, j < WIDTH ? first : second, j % WIDTH, depth, c, at + j, stride);
        }
    }

    private static void packAll(Loops loops, double[] x, int at, int columns, int depth, Scratch scratch) {
        double[][] panels = scratch.panels(columns);
        scratch.sink = RowSweeps.touch(x, at, depth * columns);
        for (int j = 0; j < columns; j += WIDTH) {
            pack(loops, x, at + j, columns, depth, panels[j / WIDTH]);
        }
    }

    /** Makes up to 8 rows of x the columns of a panel, two at a time. An odd last row is packed twice. */
    private static void transpose(double[] x, int at, int stride, int rows, int depth, double[] panel) {
        for (int i = 0; i < rows; i += 2) {
            transposeTwo(x, at + i * stride, at + Math.min(i + 1, rows - 1) * stride, depth, panel, i);
        }
    }

    private static void transposeTwo(double[] x, int first, int second, int depth, double[] panel, int column) {
        for (int k = 0; k < depth; k++) {
            panel[k * WIDTH + column] = x[first + k];
            panel[k * WIDTH + column + 1] = x[second + k];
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
