package io.github.indexfit.internal.search.start;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.search.Race;
import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.internal.solve.Fit;

/**
 * A unit direction to start from, in whitened coordinates, with the name that the summary gives it.
 *
 * @param guaranteed whether it is the published estimator's, whose bound on the loss the search must keep
 */
public record Start(String name, double[] direction, boolean guaranteed) {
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
