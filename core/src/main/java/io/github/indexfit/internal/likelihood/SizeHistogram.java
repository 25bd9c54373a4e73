package io.github.indexfit.internal.likelihood;

/** Weighted quantiles of sizes, from sums that merge. Sizes are binned by the top bits of their doubles. */
final class SizeHistogram {
    /** 8 bins an octave, from 2⁻²⁴ to 2⁸. */
    static final int BINS = 256;

    private static final int SHIFT = 49;
    private static final long FIRST_BIN = Double.doubleToRawLongBits(0x1p-24) >>> SHIFT;

    private SizeHistogram() {}

    /** The bin of a number's absolute value. */
    static int bin(double value) {
        int bin = (int) ((Double.doubleToRawLongBits(Math.abs(value)) >>> SHIFT) - FIRST_BIN);
        return Math.max(0, Math.min(BINS - 1, bin));
    }

    /** The weight in the bins from {@code at}. */
    static double total(double[] sums, int at) {
        double total = 0;
        for (int bin = 0; bin < BINS; bin++) {
            total += sums[at + bin];
        }
        return total;
    }

    /** The size that has this much of those bins' weight below it. */
    static double sizeAbove(double[] sums, int at, double weight) {
        double remaining = weight;
        for (int bin = 0; bin < BINS; bin++) {
            if (sums[at + bin] > 0 && remaining <= sums[at + bin]) {
                return edge(bin) + (edge(bin + 1) - edge(bin)) * remaining / sums[at + bin];
            }
            remaining -= sums[at + bin];
        }
        return edge(BINS);
    }

    private static double edge(int bin) {
        return Double.longBitsToDouble((FIRST_BIN + bin) << SHIFT);
    }
}
