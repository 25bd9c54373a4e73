package io.github.indexfit.internal.model;

import io.github.indexfit.internal.linalg.Distributions;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * How far the model moves when one column changes: by one unit, between its two values, or between two levels.
 *
 * @param change what is changed
 * @param standardError NaN where the data gives none
 * @param degreesOfFreedom those of the t distribution behind the p-value and the interval
 */
public record Contrast(Change change, double estimate, double standardError, double degreesOfFreedom)
        implements Serializable {
    /**
     * A change in one column.
     *
     * @param level the level that rows move to; null for a number, except "(missing)" for its gap
     * @param reference the level that rows move from; null for a number
     * @param from the lesser value of a number that has two; else NaN. Likewise {@code to}, the greater
     * @param response the response or class that moves; null if the model has one output
     */
    public record Change(
            String column,
            @Nullable String level,
            @Nullable String reference,
            double from,
            double to,
            @Nullable String response)
            implements Serializable {

        /** For a model with one output. */
        public Change(String column, @Nullable String level, @Nullable String reference, double from, double to) {
            this(column, level, reference, from, to, null);
        }

        public Change on(@Nullable String output) {
            return new Change(column, level, reference, from, to, output);
        }

        /** One unit of a number. */
        public static Change slope(String column) {
            return new Change(column, null, null, Double.NaN, Double.NaN);
        }

        public static Change ofLevel(String column, String level, @Nullable String reference) {
            return new Change(column, level, reference, Double.NaN, Double.NaN);
        }

        public boolean isSlope() {
            return level == null && Double.isNaN(from);
        }

        /** The column, or column=level, after any response and a colon. */
        public String name() {
            return (response == null ? "" : response + ":") + (level == null ? column : column + "=" + level);
        }
    }

    /** Two-sided, against no change. */
    public double pValue() {
        return Distributions.twoSided(estimate / standardError, degreesOfFreedom);
    }

    /** Half the width of the interval at this level. */
    public double margin(double level) {
        return Distributions.critical(level, degreesOfFreedom) * standardError;
    }
}
