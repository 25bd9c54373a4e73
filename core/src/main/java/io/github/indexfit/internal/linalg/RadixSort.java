package io.github.indexfit.internal.linalg;

/**
 * Sorts by one byte at a time, lowest first. The JDK's quicksort is so large that compiling it takes a tenth of a short
 * fit, while these loops compile at once and beat it from a few hundred values on.
 */
public final class RadixSort {
    private static final int BUCKETS = 1 << Byte.SIZE;

    private RadixSort() {}

    /** A copy in increasing order. */
    public static long[] sorted(long[] values) {
        long[] source = values.clone();
        long[] target = new long[values.length];
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
            scatter(source, shift, starts(source, shift), target);
            long[] spare = source;
            source = target;
            target = spare;
        }
        return source;
    }

    /** A copy in the order of {@link Double#compare}. */
    public static double[] sorted(double[] values) {
        long[] keys = new long[values.length];
        for (int i = 0; i < keys.length; i++) {
            keys[i] = ordered(Double.doubleToLongBits(values[i]));
        }
        keys = sorted(keys);
        double[] sorted = new double[keys.length];
        for (int i = 0; i < keys.length; i++) {
            sorted[i] = Double.longBitsToDouble(ordered(keys[i]));
        }
        return sorted;
    }

    /** Flips the magnitude of a negative double, whose bits then compare as it does. Its own inverse. */
    private static long ordered(long bits) {
        return bits ^ (bits >> (Long.SIZE - 1) >>> 1);
    }

    private static int bucket(long value, int shift) {
        return (int) ((value ^ Long.MIN_VALUE) >>> shift) & (BUCKETS - 1);
    }

    private static int[] starts(long[] values, int shift) {
        int[] starts = new int[BUCKETS + 1];
        for (long value : values) {
            starts[bucket(value, shift) + 1]++;
        }
        for (int b = 1; b < BUCKETS; b++) {
            starts[b] += starts[b - 1];
        }
        return starts;
    }

    private static void scatter(long[] values, int shift, int[] next, long[] target) {
        for (long value : values) {
            target[next[bucket(value, shift)]++] = value;
        }
    }
}
