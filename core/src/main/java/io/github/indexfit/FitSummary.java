package io.github.indexfit;

import io.github.indexfit.internal.model.Summary;
import java.util.List;
import java.util.Optional;

/** How a fit went. Read {@link #warnings} before trusting a model. Immutable. */
public final class FitSummary {
    private final Summary summary;

    FitSummary(Summary summary) {
        this.summary = summary;
    }

    /** {@return the scores on the rows used for the fit} */
    public Metrics fitted() {
        return new Metrics(summary.fitted());
    }

    /** {@return the scores on rows left out during selection; empty if none were} */
    public Optional<Metrics> heldOut() {
        return Optional.ofNullable(summary.heldOut()).map(Metrics::new);
    }

    /** {@return a linear model's scores on the rows of {@link #heldOut}} */
    public Optional<Metrics> linearHeldOut() {
        return Optional.ofNullable(summary.linearHeldOut()).map(Metrics::new);
    }

    /** {@return for each feature, the mean derivative of the prediction, in the response's units} */
    public double[] averageEffects() {
        return summary.effects().clone();
    }

    /** {@return whether the solver met its stopping rule} */
    public boolean converged() {
        return summary.converged();
    }

    /** {@return the number of passes over all rows} */
    public int passes() {
        return summary.passes();
    }

    /** {@return reasons for doubt, in plain words} */
    public List<String> warnings() {
        return List.copyOf(summary.warnings());
    }

    /** {@return size against loss: a network's pruning path, or the terms added to a model with several indices} */
    public List<PathStep> path() {
        return summary.path().stream().map(PathStep::new).toList();
    }

    @Override
    public String toString() {
        return "FitSummary[" + fitted() + (converged() ? "" : ", not converged") + ", warnings " + warnings() + "]";
    }
}
