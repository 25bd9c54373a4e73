package io.github.indexfit;

import io.github.indexfit.internal.model.Scores;

/** How well predictions match responses, with rows weighted. A figure that is undefined is NaN. Immutable. */
public final class Metrics {
    private final Scores scores;

    Metrics(Scores scores) {
        this.scores = scores;
    }

    /** {@return the number of rows scored} */
    public long rowCount() {
        return scores.rows();
    }

    /** {@return one minus the squared error over that of the responses' mean} */
    public double r2() {
        return scores.r2();
    }

    /** {@return the root of the mean squared error} */
    public double rmse() {
        return scores.rmse();
    }

    /** {@return the mean absolute error} */
    public double mae() {
        return scores.mae();
    }

    /** {@return the mean deviance: by family, the squared error, twice the log loss (binomial and negbin), twice the pinball loss, or else the family's own deviance} */
    public double deviance() {
        return scores.deviance();
    }

    @Override
    public String toString() {
        return "Metrics[" + rowCount() + " rows, r2 " + r2() + ", deviance " + deviance() + "]";
    }
}
