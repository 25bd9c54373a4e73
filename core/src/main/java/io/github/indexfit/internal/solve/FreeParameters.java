package io.github.indexfit.internal.solve;

/** Which parameters the solver moves. The intercepts and a linear part's weights are always free. */
public enum FreeParameters {
    /** Weights, curves and loadings. An index's scale is pinned if its curve can stretch instead. */
    ALL,
    /** Curves and loadings alone. */
    CURVES,
    /** Weights alone. Those whose scale is pinned stay on the unit sphere. */
    DIRECTIONS
}
