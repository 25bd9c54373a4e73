package io.github.indexfit;

/** Which algorithm fits a {@link SingleIndex} or a {@link SparseNetwork}. */
public enum FitMethod {
    /** The default estimator, made for real tables: any units, correlated features, and selection on held-out rows. */
    AUTO,
    /** The published algorithm alone, with its corrections, on features that are taken as standard Gaussian. */
    PAPER
}
