package io.github.indexfit;

import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.model.Contrast;
import io.github.indexfit.internal.model.Inference;
import io.github.indexfit.internal.model.SubspaceSummary;
import io.github.indexfit.internal.model.Summary;
import java.util.List;
import java.util.Optional;

/** How a fit went. Read {@link #warnings} before trusting a model. A model from a file of format 1 has no effects, columns or coefficients, and an undefined figure is NaN. Immutable. */
public final class FitSummary {
    private final Summary summary;
    private final Inference inference;
    private final Schema schema;

    FitSummary(Summary summary, Schema schema) {
        this.schema = schema;
        this.summary = summary;
        inference = summary.inference();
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

    /** {@return for each feature, the prediction's mean slope, or its mean change for a level or a 0/1 feature} */
    public double[] averageEffects() {
        return summary.effects().clone();
    }

    /** {@return in the response's units, one effect for each number and one for each level but a category's reference} */
    public List<Effect> effects() {
        return wrapped(inference.effects().list());
    }

    /** {@return the covariance matrix of the {@link #effects}; empty if they have no standard errors} */
    public double[][] effectCovariance() {
        return inference.effects().covariance().matrix();
    }

    /** {@return for each number whose gaps tell something, the effect of a gap against the column's mean} */
    public List<Effect> gapEffects() {
        return wrapped(inference.gapEffects());
    }

    /**
     * Gives the coefficients that a GLM would print, for the columns that enter the model in a straight line. Those of a
     * model that is straight throughout are free of shrinkage, unlike its predictions. A number's is for one unit. Their
     * exponentials are odds ratios or rate ratios in those families.
     *
     * @return changes in the linear predictor, after the column "(intercept)" if the whole model is straight
     */
    public List<Effect> coefficients() {
        return wrapped(inference.coefficients().list());
    }

    /** {@return the covariance matrix of the {@link #coefficients}; empty if they have no standard errors} */
    public double[][] coefficientCovariance() {
        return inference.coefficients().covariance().matrix();
    }

    /** {@return each column's importance and test, in the table's order} */
    public List<ColumnImportance> columns() {
        return inference.columns().stream().map(ColumnImportance::new).toList();
    }

    /** {@return the directions along which the prediction changes; empty for a model from a file of format 1} */
    public Optional<Subspace> subspace() {
        return Optional.ofNullable(inference.subspace())
                .map(found -> new Subspace(found, SubspaceSummary.columns(schema)));
    }

    /** {@return the log likelihood on the fitted rows} */
    public double logLikelihood() {
        return inference.logLikelihood();
    }

    /** {@return the effective number of parameters, which shrinkage and smoothing lower} */
    public double effectiveParameters() {
        return inference.effectiveParameters();
    }

    /** {@return Akaike's criterion, with the effective parameters} */
    public double aic() {
        return inference.aic();
    }

    /** {@return Pearson's estimate of φ in Var y = φ V(μ)} */
    public double dispersion() {
        return inference.dispersion();
    }

    /** {@return the p-value of the test that a learned link is straight} */
    public double straightLinkPValue() {
        return inference.straightLinkPValue();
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

    private static List<Effect> wrapped(List<Contrast> contrasts) {
        return contrasts.stream().map(Effect::new).toList();
    }
}
