package io.github.indexfit.lab.internal.findings;

import java.util.Locale;

/**
 * A statement beside what was measured.
 *
 * @param rule how the figures decide the verdict
 */
public record Claim(String statement, String measured, String rule, Verdict verdict) {

    /** What the figures say. */
    public enum Verdict {
        HOLDS,
        FAILS,
        /** A figure that the rule needs is undefined, as when a search ran out of rows. */
        UNDECIDED;

        public static Verdict atMost(double value, double limit) {
            if (Double.isNaN(value) || Double.isNaN(limit) || (Double.isInfinite(value) && value == limit)) {
                return UNDECIDED;
            }
            return value <= limit ? HOLDS : FAILS;
        }

        public static Verdict atLeast(double value, double limit) {
            return atMost(limit, value);
        }

        public static Verdict within(double value, double target, double tolerance) {
            return atMost(Math.abs(value - target), tolerance);
        }

        public Verdict and(Verdict other) {
            return this == FAILS || other == HOLDS ? this : other;
        }

        public String text() {
            return this == FAILS ? "does not hold" : name().toLowerCase(Locale.ROOT);
        }
    }
}
