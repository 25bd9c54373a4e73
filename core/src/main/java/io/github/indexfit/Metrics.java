package io.github.indexfit;

import io.github.indexfit.internal.model.Scores;
import java.util.List;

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

    /** {@return the mean deviance: by family, the squared error, twice the log loss (binomial, multinomial and negbin), twice the pinball loss, or else the family's own deviance} */
    public double deviance() {
        return scores.deviance();
    }

    /** {@return the share of responses at or below a predicted quantile, or in the likeliest of three or more classes} */
    public double hitRate() {
        return scores.hits();
    }

    /** {@return the scores of each of {@link IndexModel#outputNames}; empty if the model has one output} */
    public List<Metrics> outputs() {
        return scores.outputs().stream().map(Metrics::new).toList();
    }

    /** {@return for three or more classes, entry [a][p] counts the rows of class a whose likeliest class is p; else empty} */
    public double[][] confusion() {
        return scores.confusionRows().toArray(double[][]::new);
    }

    /** {@return for {@link Family#POISSON}, the gain in log likelihood over a constant rate, in bits for each event} */
    public double bitsPerSpike() {
        return scores.bitsPerSpike();
    }

    @Override
    public String toString() {
        return "Metrics[" + rowCount() + " rows, r2 " + r2() + ", deviance " + deviance() + "]";
    }
}
