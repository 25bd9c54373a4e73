package io.github.indexfit.internal.data;

import io.github.indexfit.InvalidInputException;
import java.io.Serializable;

/**
 * The column that holds each row's number of trials. Blocks hold the proportion of successes as the label, and the
 * trials as the weight.
 *
 * @param proportions whether the target column holds proportions already; else it holds successes
 */
public record Trials(String column, boolean proportions) implements Serializable {
    /**
     * The proportion of a row with this value in the target column. A gap, or a row of no trials, is not refused.
     *
     * @throws InvalidInputException with the cause and the remedy, but not the place
     */
    public double proportion(double target, double trials) {
        if (!Double.isNaN(trials) && !Counts.isCount(trials)) {
            throw new InvalidInputException("the number of trials is " + plain(trials)
                    + ", but it must be a whole number from 0. Correct it, or leave it empty.");
        }
        if (proportions) {
            if (target < 0 || target > 1) {
                throw new InvalidInputException(
                        "the target is " + plain(target)
                                + ", but it holds proportions, which lie from 0 to 1. Correct it, or give successes in every row.");
            }
            return target;
        }
        if (target < 0 || target > trials || target > Math.floor(target)) {
            throw new InvalidInputException(
                    "the target is " + plain(target) + ", but successes are a whole number from 0 to the row's "
                            + plain(trials) + " trials. Correct it, or give proportions in every row.");
        }
        return trials == 0 ? 0 : target / trials;
    }

    private static String plain(double value) {
        return value == (long) value ? Long.toString((long) value) : Double.toString(value);
    }
}
