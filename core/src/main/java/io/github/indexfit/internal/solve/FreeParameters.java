package io.github.indexfit.internal.solve;

/** Which parameters the solver moves. The intercept and a linear part's weights are always free. */
public enum FreeParameters {
    /** Directions and curves. The scale of each index is pinned, since its curve can stretch instead. */
    INDICES,
    /** Curves alone. */
    CURVES,
    /** Directions alone, on the unit sphere. */
    DIRECTIONS,
    /** Weights of any length, biases and output weights. A ReLU's output weight stays as it is: its length serves. */
    NEURONS
}
