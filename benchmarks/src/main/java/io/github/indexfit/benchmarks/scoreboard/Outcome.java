package io.github.indexfit.benchmarks.scoreboard;

import java.util.Locale;

/** A trial's figure, NaN if it has none, and why it failed, which is empty on success. */
record Outcome(double figure, String failure) {
    static Outcome atLeast(double figure, double least) {
        return of(figure).require(figure >= least, "%.6f is under %s", figure, least);
    }

    static Outcome of(double figure) {
        return new Outcome(figure, "");
    }

    /** Adds a reason for failure unless the condition holds. */
    @SuppressWarnings("AnnotateFormatMethod") // the annotation is not in the JDK
    Outcome require(boolean condition, String format, Object... values) {
        if (condition) {
            return this;
        }
        return new Outcome(figure, (passed() ? "" : failure + "; ") + String.format(Locale.ROOT, format, values));
    }

    boolean passed() {
        return failure.isEmpty();
    }
}
