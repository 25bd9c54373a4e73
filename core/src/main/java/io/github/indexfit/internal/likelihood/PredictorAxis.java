package io.github.indexfit.internal.likelihood;

/**
 * The problem that is left when the linear predictors move together, from η to η + t · loadings. It has one predictor,
 * t plus an offset, so whatever fits one response can seek t.
 *
 * @param loadings empty if η is one number
 * @param labels one for each row; likewise {@code offsets}
 */
public record PredictorAxis(double[] loadings, Likelihood likelihood, double[] labels, double[] offsets) {}
