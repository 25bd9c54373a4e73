package io.github.indexfit.kernels;

import java.util.Arrays;

/** The groups of loops that are compiled, and so switched to vector code, together. */
enum Work {
    PRODUCT(300),
    PAIRED_PRODUCT(4_000),
    PROJECT(300),
    ACCUMULATE(300),
    SCALE(200),
    DOT(300),
    AXPY(300),
    COLUMN_SUMS(300),
    SMOOTH_RELU(300),
    ROOTS(300),
    TIMES(300);

    /** The length of the arrays for a rehearsal. */
    static final int REHEARSAL_LENGTH = 4096;

    /** The scalar multiply-adds after which a run is likely to repay the compiling of vector code. */
    final long breakEven;

    Work(int millions) {
        breakEven = millions * 1_000_000L;
    }

    /** Whether one call covers as many columns as the loops have lanes. */
    boolean coversLanes() {
        return this == PRODUCT || this == PAIRED_PRODUCT || this == SCALE || this == COLUMN_SUMS;
    }

    /** Runs this group's loops once. Sizes vary with the call, so that the compiler sees every branch taken. */
    void rehearse(Loops loops, int call, double[] in, double[] out) {
        int size = Loops.WIDTH + call % 40;
        int whole = size & -Loops.WIDTH;
        switch (this) {
            case PRODUCT -> {
                loops.pack(in, 0, 9, size, out);
                loops.weigh(in, size, in, 0, out);
                loops.tile(in, in, 0, size, out, 0, 9);
            }
            case PAIRED_PRODUCT -> loops.tilePair(in, in, in, size, out, 0, 17);
            case PROJECT -> loops.partialDotsOfFour(in, 0, 4 * size, in, 8 * whole, out);
            case ACCUMULATE -> loops.addFour(in, 0, 4 * size, 5 * size, in, 0, 1, out, 0);
            case SCALE -> loops.scale(in, 0, 9, 0, size, 0, in, in, in, out, 0, 9);
            case DOT -> loops.partialDots(in, 0, in, 1024, 8 * whole, out, 0);
            case AXPY -> loops.addOne(0.5, in, 0, out, 0, 5 * size);
            case COLUMN_SUMS -> loops.columnSums(in, 0, 9, 0, size, 0, in, in, in, out);
            case SMOOTH_RELU -> loops.smoothRelu(copied(in, out, 5 * size), Arrays.copyOf(in, 5 * size), 0, 5 * size);
            case ROOTS -> {
                loops.roots(out, 0, in, 0, 1, 5 * size);
                loops.reciprocals(out, 0, 1, 5 * size);
            }
            case TIMES -> loops.times(in, 0, copied(in, out, 5 * size), 0, 5 * size);
        }
    }

    /** A fresh start for a loop that would else run away to infinity or to 0, where arithmetic has another speed. */
    private static double[] copied(double[] in, double[] out, int length) {
        System.arraycopy(in, 0, out, 0, length);
        return out;
    }
}
