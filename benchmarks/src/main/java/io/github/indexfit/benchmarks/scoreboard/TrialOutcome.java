package io.github.indexfit.benchmarks.scoreboard;

import java.util.Locale;

/** A trial's figure, NaN if it has none, and why it failed, which is empty on success. */
record TrialOutcome(double figure, String failure) {
    static TrialOutcome atLeast(double figure, double least) {
        return of(figure).require(figure >= least, "%.6f is under %s", figure, least);
    }

    static TrialOutcome of(double figure) {
        return new TrialOutcome(figure, "");
    }

    /** Adds a reason for failure unless the condition holds. */
    @SuppressWarnings("AnnotateFormatMethod") // the annotation is not in the JDK
    TrialOutcome require(boolean condition, String format, Object... values) {
        if (condition) {
            return this;
        }
        return new TrialOutcome(figure, (passed() ? "" : failure + "; ") + String.format(Locale.ROOT, format, values));
    }

    boolean passed() {
        return failure.isEmpty();
    }
}
