package io.github.indexfit.kernels;

import java.util.Arrays;

/** One thread's working arrays. A kernel holds none of them across a call to its caller's code, except indices. */
final class Scratch {
    private static final ThreadLocal<Scratch> OF_THREAD = new ThreadLocal<>();

    /** Partial sums of four dot products. */
    final double[] sums = new double[4 * Loops.WIDTH];
    /** A pair of tiles that overhangs the edge of its matrix. */
    final double[] tile = new double[2 * Loops.WIDTH * Loops.WIDTH];
    /** A panel that is made anew for each row or column of tiles. */
    final double[] first = new double[Products.DEPTH * Loops.WIDTH];

    final double[] second = new double[first.length];
    /** The indices of the rows in one step of a fused pass. */
    final double[] indices = new double[4 * RowSweeps.MAX_STEP];

    /** Takes sums that are made only to load the cache, so that the compiler keeps them. */
    double sink;

    private double[][] panels = new double[0][];
    private int[] depths = new int[0];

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
                panels[p] = new double[first.length];
            }
        }
        return panels;
    }

    /** One number for each of those panels. */
    int[] depths(int columns) {
        if (depths.length * Loops.WIDTH < columns) {
            depths = new int[columns / Loops.WIDTH + 1];
        }
        return depths;
    }
}
