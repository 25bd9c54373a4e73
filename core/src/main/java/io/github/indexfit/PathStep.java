package io.github.indexfit;

import io.github.indexfit.internal.model.Summary;

/** The size and the deviance of one model on the way to the final one. Immutable. */
public final class PathStep {
    private final Summary.PathPoint point;

    PathStep(Summary.PathPoint point) {
        this.point = point;
    }

    /** {@return its number of neurons or indices} */
    public int termCount() {
        return point.terms();
    }

    /** {@return its number of weights that are not 0} */
    public int weightCount() {
        return point.weights();
    }

    /** {@return its mean deviance on the rows that it was trained on} */
    public double deviance() {
        return point.loss();
    }

    @Override
    public String toString() {
        return "PathStep[" + termCount() + " terms, " + weightCount() + " weights, deviance " + deviance() + "]";
    }
}
