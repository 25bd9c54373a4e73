package io.github.indexfit.kernels;

import java.util.Arrays;

/** One thread's working arrays. A kernel holds none of them across a call to its caller's code, except indices. */
final class Scratch {
    private static final ThreadLocal<Scratch> OF_THREAD = new ThreadLocal<>();

    /** Partial sums of four dot products. */
    final double[] sums = new double[4 * Loops.WIDTH];
    /** A tile that overhangs the edge of its matrix. */
    final double[] tile = new double[Loops.WIDTH * Loops.WIDTH];
    /** The left factor of a row of tiles. */
    final double[] left = new double[Products.DEPTH * Loops.WIDTH];
    /** The indices of the rows in one step of a fused pass. */
    final double[] indices = new double[4 * RowSweeps.MAX_STEP];

    /** Takes sums that are made only to load the cache, so that the compiler keeps them. */
    double sink;

    private double[][] panels = new double[0][];

    private Scratch() {}

    static Scratch get() {
        Scratch scratch = OF_THREAD.get();
        if (scratch == null) {
            scratch = new Scratch();
            OF_THREAD.set(scratch);
        }
        return scratch;
    }

    /** Panels enough for the right factor of a product with this many columns. */
    double[][] panels(int columns) {
        int needed = (columns + Loops.WIDTH - 1) / Loops.WIDTH;
        int present = panels.length;
        if (present < needed) {
            panels = Arrays.copyOf(panels, needed);
            for (int p = present; p < needed; p++) {
                panels[p] = new double[left.length];
            }
        }
        return panels;
    }
}
