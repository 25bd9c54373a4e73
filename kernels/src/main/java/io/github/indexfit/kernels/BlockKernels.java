package io.github.indexfit.kernels;

import org.jspecify.annotations.Nullable;

/** Sends each kernel to its blocked algorithm, with the loops that the back end picks. */
final class BlockKernels implements Kernels {
    /** Up to this many columns, a sweep for each beats tiles that are mostly padding. */
    private static final int FEW_COLUMNS = 3;

    /** Rows are scaled in strips of columns, which spares narrow rows the cost of starting a loop each. */
    private static final int STRIP_ROWS = 32;

    /** A root, a division or a pair of comparisons takes about as long as this many multiply-adds. */
    private static final long SLOW_OPERATION = 8;

    private final Backend backend;

    BlockKernels(Backend backend) {
        this.backend = backend;
    }

    @Override
    public void project(double[] x, int from, int count, int d, double[] w, double[] z) {
        RowSweeps.project(backend.loopsFor(Work.PROJECT, (long) count * d), x, from, count, d, w, z);
    }

    @Override
    public void accumulate(double[] x, int from, int count, int d, double[] r, double[] g) {
        crossProduct(x, from, count, d, r, 1, g);
    }

    @Override
    public void fused(double[] x, int rows, int d, double[] w, RowFactors factors, double[] g) {
        Loops dots = backend.loopsFor(Work.PROJECT, (long) rows * d);
        Loops adds = backend.loopsFor(Work.ACCUMULATE, (long) rows * d);
        RowSweeps.fused(dots, adds, x, rows, d, w, factors, g);
    }

    @Override
    public void gram(
            double[] x, int from, int count, int d, double @Nullable [] weights, double[] out, int part, int parts) {
        long operations = (long) count * d * (d + Loops.WIDTH) / (2L * parts);
        Loops loops = backend.loopsFor(Work.PRODUCT, operations);
        Products.gram(loops, pairs(loops, operations), x, from, count, d, weights, out, part, parts);
    }

    @Override
    public void multiply(double[] x, int from, int count, int d, double[] b, int columns, double[] c) {
        long operations = (long) count * d * columns;
        Loops loops = backend.loopsFor(Work.PRODUCT, operations);
        Products.multiply(loops, pairs(loops, operations), x, from, count, d, b, columns, c);
    }

    @Override
    public void crossProduct(double[] x, int from, int count, int d, double[] r, int columns, double[] c) {
        long operations = (long) count * d * columns;
        if (columns > FEW_COLUMNS) {
            Loops loops = backend.loopsFor(Work.PRODUCT, operations);
            Products.crossProduct(loops, pairs(loops, operations), x, from, count, d, r, columns, c);
            return;
        }
        Loops loops = backend.loopsFor(Work.ACCUMULATE, operations);
        for (int column = 0; column < columns; column++) {
            RowSweeps.accumulate(loops, x, from, count, d, r, column, columns, c);
        }
    }

    @Override
    public void scaleRows(
            double[] x,
            int from,
            int count,
            int d,
            double[] centre,
            double[] scale,
            double[] factors,
            double[] out,
            int stride,
            int column) {
        Loops loops = backend.loopsFor(Work.SCALE, (long) count * d);
        int lanes = loops.lanes();
        // A last strip that overlaps its neighbour repeats work, which is harmless unless it is done in place.
        int vectorised = d >= lanes && out != x ? d : d - d % lanes;
        for (int row = 0; row < count; row += STRIP_ROWS) {
            int rows = Math.min(STRIP_ROWS, count - row);
            int at = (from + row) * d;
            int outAt = row * stride + column;
            for (int k = 0; k < vectorised; k += lanes) {
                loops.scale(x, at, d, row, rows, Math.min(k, d - lanes), centre, scale, factors, out, outAt, stride);
            }
            for (int k = vectorised; k < d; k++) {
                ScalarLoops.INSTANCE.scale(x, at, d, row, rows, k, centre, scale, factors, out, outAt, stride);
            }
        }
    }

    @Override
    public void columnSums(
            double[] x, int from, int count, int d, double[] centre, double[] scale, double[] weights, double[] out) {
        Loops loops = backend.loopsFor(Work.COLUMN_SUMS, SLOW_OPERATION * count * d);
        int vectorised = d - d % loops.lanes();
        for (int row = 0; row < count; row += Products.DEPTH) {
            int rows = Math.min(Products.DEPTH, count - row);
            prefetch(x, from + row, rows, d);
            for (int k = 0; k < d; k += k < vectorised ? loops.lanes() : 1) {
                (k < vectorised ? loops : ScalarLoops.INSTANCE)
                        .columnSums(x, (from + row) * d, d, row, rows, k, centre, scale, weights, out);
            }
        }
    }

    @Override
    public void smoothRelu(double[] t, double[] slopes, int length) {
        backend.loopsFor(Work.SMOOTH_RELU, 2 * SLOW_OPERATION * length).smoothRelu(t, slopes, 0, length);
    }

    @Override
    public void roots(double[] x, int at, double[] added, double shift, int length) {
        backend.loopsFor(Work.ROOTS, SLOW_OPERATION * length).roots(x, at, added, 0, shift, length);
    }

    @Override
    public void reciprocals(double[] x, double shift, int length) {
        backend.loopsFor(Work.ROOTS, SLOW_OPERATION * length).reciprocals(x, 0, shift, length);
    }

    @Override
    public void times(double[] x, int xAt, double[] y, int yAt, int length) {
        backend.loopsFor(Work.TIMES, length).times(x, xAt, y, yAt, length);
    }

    @Override
    public void prefetch(double[] x, int from, int count, int d) {
        Scratch.get().sink = RowSweeps.touch(x, from * d, count * d);
    }

    @Override
    public double dot(double[] a, int aAt, double[] b, int bAt, int length) {
        return RowSweeps.dot(backend.loopsFor(Work.DOT, length), a, aAt, b, bAt, length, Scratch.get().sums);
    }

    @Override
    public void axpy(double factor, double[] x, int xAt, double[] y, int yAt, int length) {
        backend.loopsFor(Work.AXPY, length).addOne(factor, x, xAt, y, yAt, length);
    }

    /** Whether a product should take its tiles two at a time. */
    private boolean pairs(Loops loops, long operations) {
        return loops.lanes() == Loops.WIDTH
                && backend.loopsFor(Work.PAIRED_PRODUCT, operations).lanes() == Loops.WIDTH;
    }
}
