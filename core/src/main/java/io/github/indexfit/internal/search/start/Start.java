package io.github.indexfit.internal.search.start;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.search.Race;
import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.term.Predictor;
import org.jspecify.annotations.Nullable;

/**
 * A unit direction to start from, in whitened coordinates, with the name that the summary gives it.
 *
 * @param guaranteed whether it is the published estimator's, whose bound on the loss the search must keep
 * @param model the given link along it, if its generator has already found the scales and shifts
 */
public record Start(
        String name,
        double[] direction,
        boolean guaranteed,
        @Nullable Predictor model) {
    public Start(String name, double[] direction, boolean guaranteed) {
        this(name, direction, guaranteed, null);
    }

    static Start of(String name, double[] direction) {
        return new Start(name, Dense.unit(direction), false);
    }

    boolean repeats(Start other) {
        return Math.abs(Dense.dot(direction, other.direction)) > Threshold.SAME.get();
    }

    Race.Entrant entrant(Fit fit) {
        return new Race.Entrant(name, fit, Double.POSITIVE_INFINITY);
    }
}
