package io.github.indexfit;

/**
 * Which algorithm fits a {@link SingleIndex} or a {@link SparseNetwork}. Later releases may add constants, so give a
 * switch a default branch.
 */
public enum FitMethod {
    /** The default estimator, made for real tables: any units, correlated features, and selection on held-out rows. */
    AUTO,
    /** The published algorithm alone, with its corrections, on features that are taken as standard Gaussian. */
    PAPER
}
