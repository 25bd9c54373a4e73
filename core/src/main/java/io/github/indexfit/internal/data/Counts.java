package io.github.indexfit.internal.data;

import java.util.SplittableRandom;

/** Frequency weights: how many equal rows a row stands for. */
public final class Counts {
    /** The most rows that a table may stand for. Whole numbers up to it are exact as doubles. */
    public static final double MOST = 1e15;

    /** What {@link #isCount} asks, as the end of a message. */
    public static final String RULE = "a count is a whole number from 0 to 1e15. Give fractions as weights instead.";

    /** From this mean on, a binomial draw comes from the normal approximation. */
    private static final double LARGE_MEAN = 50;

    private Counts() {}

    public static boolean isCount(double value) {
        return value >= 0 && value <= MOST && value == Math.rint(value);
    }

    /**
     * How many of a row's copies are picked, if each is with this chance: a binomial draw that depends only on the seed
     * and the row, and whose cost is bounded whatever the count.
     */
    public static double picked(long seed, long row, double count, double chance) {
        if (count == 0 || chance >= 1) {
            return count;
        }
        double uniform = RowHash.uniform(seed, row);
        if (count == 1) {
            return uniform < chance ? 1 : 0;
        }
        if (chance > 0.5) {
            return count - picked(seed, row, count, 1 - chance);
        }
        double mean = count * chance;
        if (mean >= LARGE_MEAN) {
            double normal = new SplittableRandom(RowHash.of(seed, row)).nextGaussian();
            return Math.max(0, Math.min(count, Math.rint(mean + Math.sqrt(mean * (1 - chance)) * normal)));
        }
        // Inversion, with P(k + 1) = P(k) · (n − k) / (k + 1) · p / (1 − p).
        double mass = Math.exp(count * Math.log1p(-chance));
        int k = 0;
        for (double left = uniform - mass; left > 0 && k < count && mass > 0; left -= mass) {
            mass *= (count - k) / (k + 1) * chance / (1 - chance);
            k++;
        }
        return k;
    }
}
