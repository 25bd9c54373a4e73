package io.github.indexfit.internal.ensemble;

/**
 * How fast one kind of a wide network's parameters moves.
 *
 * @param rate the factor on the step size
 * @param decay the pull toward 0, for a step of size 1
 * @param pooled whether all of them share one step size, so that an idle one does not get large steps
 */
record Pace(double rate, double decay, boolean pooled) {
    /** Transforms move fast, so that a threshold sharpens before the layers begin to fit noise. */
    static final Pace TRANSFORMS = new Pace(0.6, 0.09, true);

    /** Additive curves move slowly, and take only what the layers leave. */
    static final Pace CURVES = new Pace(0.05, 0.09, true);

    /** Relevances move fastest, so that idle columns fade early. */
    static final Pace RELEVANCES = new Pace(3, 0.015, false);

    static final Pace LEVELS = new Pace(1, 0.03, true);
    static final Pace SLOPES = new Pace(0.3, 0.03, true);
    static final Pace BIASES = new Pace(1, 0, false);
    static final Pace INTERCEPT = new Pace(0.3, 0, false);

    Pace times(double factor) {
        return new Pace(factor * rate, decay, pooled);
    }
}
