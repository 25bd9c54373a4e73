package io.github.indexfit.internal.data;

import java.util.stream.LongStream;

/** Random numbers that depend only on a seed and a row or group, and not on the order in which rows are visited. */
public final class RowHash {
    private static final long BASE = 0xbf58476d1ce4e5b9L;
    private static final long[] POWERS =
            LongStream.iterate(1, power -> power * BASE).limit(5).toArray();

    private RowHash() {}

    /** Two rounds of the SplitMix64 finaliser. */
    public static long of(long seed, long unit) {
        return mix(mix(seed + 0x9e3779b97f4a7c15L) + unit * 0x9e3779b97f4a7c15L);
    }

    /** A hash of a number, in which −0 is 0. */
    public static long ofValue(long seed, double value) {
        return of(seed, folded(value));
    }

    /** A hash of a row's features and offset. */
    public static long ofFeatures(Block block, int i) {
        double[] x = block.values();
        boolean sparse = block.isSparse();
        long hash = 0;
        int at = block.start(i);
        int end = block.start(i + 1);
        // Horner's rule, four steps at a time, so that their products need not wait for each other.
        for (; !sparse && at + 4 <= end; at += 4) {
            hash = (hash + folded(x[at])) * POWERS[4]
                    + folded(x[at + 1]) * POWERS[3]
                    + folded(x[at + 2]) * POWERS[2]
                    + folded(x[at + 3]) * BASE;
        }
        for (; at < end; at++) {
            hash = (hash + folded(x[at]) + (sparse ? mix(block.feature(i, at) + 1L) : 0)) * BASE;
        }
        return ofValue(hash, block.offset(i));
    }

    /** A round number differs from others in its high bits alone, which a product would lose. */
    private static long folded(double value) {
        long bits = Double.doubleToLongBits(value + 0.0);
        return bits ^ (bits >>> 32) ^ (bits >>> 52);
    }

    /** Uniform on [0, 1). */
    public static double uniform(long seed, long unit) {
        return (double) (of(seed, unit) >>> 11) * 0x1p-53;
    }

    private static long mix(long value) {
        long z = (value ^ (value >>> 30)) * 0xbf58476d1ce4e5b9L;
        z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
        return z ^ (z >>> 31);
    }
}
