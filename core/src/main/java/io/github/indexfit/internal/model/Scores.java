package io.github.indexfit.internal.model;

import java.io.Serializable;

/**
 * How well predictions match labels, with rows weighted. NaN stands for a figure that is undefined.
 *
 * @param r2 one minus the squared error over that of the labels' mean
 * @param deviance the mean deviance: the squared error, twice the log loss, the family's own deviance, or twice the pinball loss
 * @param hits the share of labels at or below a predicted quantile
 */
public record Scores(long rows, double r2, double rmse, double mae, double deviance, double hits)
        implements Serializable {
    /** Of a predicted mean. */
    public Scores(long rows, double r2, double rmse, double mae, double deviance) {
        this(rows, r2, rmse, mae, deviance, Double.NaN);
    }
}
