package io.github.indexfit.internal.model;

import java.io.Serializable;

/**
 * How well predictions match labels, with rows weighted. NaN stands for a figure that is undefined.
 *
 * @param r2 one minus the squared error over that of the labels' mean
 * @param deviance the mean deviance: the squared error, twice the log loss, or the Poisson deviance
 */
public record Scores(long rows, double r2, double rmse, double mae, double deviance) implements Serializable {}
