package io.github.indexfit.kernels;

import static io.github.indexfit.kernels.Arithmetic.fma;
import static io.github.indexfit.kernels.Loops.WIDTH;

/**
 * Matrix-vector products. They are bound by memory, so they read four rows a quarter of the matrix apart: four streams
 * keep more loads in flight than one.
 */
final class RowSweeps {
    /** The most rows that a fused pass takes from each stream before it turns indices into factors. */
    static final int MAX_STEP = 16;

    /** The doubles that it takes from each stream. Longer steps leave the memory idle while they are summed. */
    private static final int STEP_DOUBLES = 256;

    private RowSweeps() {}

    /** Eight interleaved partial sums, added in a fixed tree, and then the products left over. */
    static double dot(Loops loops, double[] a, int aAt, double[] b, int bAt, int length, double[] sums) {
        int whole = length & -WIDTH;
        double sum = 0;
        if (whole > 0) {
            loops.partialDots(a, aAt, b, bAt, whole, sums, 0);
            sum = total(sums, 0);
        }
        for (int k = whole; k < length; k++) {
            sum = fma(a[aAt + k], b[bAt + k], sum);
        }
        return sum;
    }

    static void project(Loops loops, double[] x, int from, int count, int d, double[] w, double[] z) {
        double[] sums = Scratch.get().sums;
        int quarter = count / 4;
        for (int i = 0; i < quarter; i++) {
            projectFour(loops, x, (from + i) * d, quarter * d, d, w, z, i, quarter, sums);
        }
        for (int i = 4 * quarter; i < count; i++) {
            z[i] = dot(ScalarLoops.INSTANCE, x, (from + i) * d, w, 0, d, sums);
        }
    }

    /** Adds Xᵀ times one column of the count × columns matrix r to the same row of the columns × d matrix g. */
    static void accumulate(
            Loops loops, double[] x, int from, int count, int d, double[] r, int column, int columns, double[] g) {
        int quarter = count / 4;
        for (int i = 0; i < quarter; i++) {
            loops.addFour(x, (from + i) * d, quarter * d, d, r, i * columns + column, quarter * columns, g, column * d);
        }
        for (int i = 4 * quarter; i < count; i++) {
            ScalarLoops.INSTANCE.addOne(r[i * columns + column], x, (from + i) * d, g, column * d, d);
        }
    }

    static void fused(
            Loops dots, Loops adds, double[] x, int rows, int d, double[] w, Kernels.RowFactors factors, double[] g) {
        Scratch scratch = Scratch.get();
        double[] z = scratch.indices;
        int quarter = rows / 4;
        int step = Math.max(1, Math.min(MAX_STEP, STEP_DOUBLES / Math.max(1, d)));
        for (int row = 0; row < quarter; row += step) {
            int count = Math.min(step, quarter - row);
            for (int i = 0; i < count; i++) {
                projectFour(dots, x, (row + i) * d, quarter * d, d, w, z, i, count, scratch.sums);
            }
            for (int q = 0; q < 4; q++) {
                factors.apply(q * quarter + row, count, z, q * count);
            }
            for (int i = 0; i < count; i++) {
                adds.addFour(x, (row + i) * d, quarter * d, d, z, i, count, g, 0);
            }
        }
        for (int row = 4 * quarter; row < rows; row++) {
            z[0] = dot(ScalarLoops.INSTANCE, x, row * d, w, 0, d, scratch.sums);
            factors.apply(row, 1, z, 0);
            ScalarLoops.INSTANCE.addOne(z[0], x, row * d, g, 0, d);
        }
    }

    /** Pulls a range into the cache in four streams, which memory serves faster than strides or single numbers. */
    static double touch(double[] x, int at, int length) {
        int quarter = length / 4;
        double sum = 0;
        for (int i = at; i < at + quarter; i += WIDTH) {
            sum += (x[i] + x[i + quarter]) + (x[i + 2 * quarter] + x[i + 3 * quarter]);
        }
        return sum;
    }

    private static void projectFour(
            Loops loops, double[] x, int at, int gap, int d, double[] w, double[] z, int zAt, int zGap, double[] sums) {
        int whole = d & -WIDTH;
        double z0 = 0;
        double z1 = 0;
        double z2 = 0;
        double z3 = 0;
        if (whole > 0) {
            loops.partialDotsOfFour(x, at, gap, w, whole, sums);
            z0 = total(sums, 0);
            z1 = total(sums, WIDTH);
            z2 = total(sums, 2 * WIDTH);
            z3 = total(sums, 3 * WIDTH);
        }
        for (int k = whole; k < d; k++) {
            z0 = fma(x[at + k], w[k], z0);
            z1 = fma(x[at + gap + k], w[k], z1);
            z2 = fma(x[at + 2 * gap + k], w[k], z2);
            z3 = fma(x[at + 3 * gap + k], w[k], z3);
        }
        z[zAt] = z0;
        z[zAt + zGap] = z1;
        z[zAt + 2 * zGap] = z2;
        z[zAt + 3 * zGap] = z3;
    }

    private static double total(double[] s, int at) {
        return ((s[at] + s[at + 1]) + (s[at + 2] + s[at + 3])) + ((s[at + 4] + s[at + 5]) + (s[at + 6] + s[at + 7]));
    }
}
