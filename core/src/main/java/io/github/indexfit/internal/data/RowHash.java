package io.github.indexfit.internal.data;

/** Random numbers that depend only on a seed and a row or group, and not on the order in which rows are visited. */
public final class RowHash {
    private RowHash() {}

    /** Two rounds of the SplitMix64 finaliser. */
    public static long of(long seed, long unit) {
        return mix(mix(seed + 0x9e3779b97f4a7c15L) + unit * 0x9e3779b97f4a7c15L);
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
