package io.github.indexfit.internal.model;

import io.github.indexfit.InvalidInputException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;

/** The levels of intervals: those at which a fit tabulates them, and the refusals of others. */
public final class Levels {
    private static final double[] TABULATED = {
        0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.925, 0.95, 0.975, 0.99, 0.995, 0.998, 0.999
    };

    private Levels() {}

    /** Increasing, up to (n − 1) / (n + 1): the chance that a new value lies between the least and the greatest of n. */
    public static double[] supportedBy(int rows) {
        double highest = (rows - 1.0) / (rows + 1);
        int count = 0;
        while (count < TABULATED.length && TABULATED[count] < highest) {
            count++;
        }
        double[] levels = Arrays.copyOf(TABULATED, count + 1);
        levels[count] = highest;
        return levels;
    }

    public static void check(double level) {
        if (!(level > 0 && level < 1)) {
            throw new InvalidInputException(
                    "The level of an interval must lie between 0 and 1, but was " + level + ". Try 0.9.");
        }
    }

    static InvalidInputException tooHigh(double level, String rows, double highest) {
        return new InvalidInputException("An interval at level " + level + " needs more than the " + rows
                + " of this model. Use a level of at most "
                + BigDecimal.valueOf(highest).setScale(3, RoundingMode.DOWN) + ", or fit on more rows.");
    }
}
