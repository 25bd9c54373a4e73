package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A model with what the solver knows about it. Each term's support is its mask: the weights that are free.
 *
 * @param priors one for each term
 * @param columns the precisions that terms share
 * @param total the weighted sum of the loss, without penalties, on the rows last solved on; NaN before that
 * @param effectiveParameters the effective number of parameters
 */
public record Fit(
        Predictor model,
        List<Prior> priors,
        ColumnPriors columns,
        Loss loss,
        double total,
        double effectiveParameters,
        StopReason stopReason) {

    /** A model to start from, with the same prior on every term. */
    public static Fit start(Predictor model, Prior prior, Loss loss) {
        return new Fit(
                model,
                Collections.nCopies(model.terms().size(), prior),
                ColumnPriors.NONE,
                loss,
                Double.NaN,
                0,
                StopReason.UNSOLVED);
    }

    public boolean converged() {
        return stopReason.converged();
    }

    public List<IndexTerm> terms() {
        return model.terms();
    }

    public IndexTerm term(int j) {
        return model.terms().get(j);
    }

    /** The last term, which in a single-index model is the index. */
    public IndexTerm last() {
        return term(terms().size() - 1);
    }

    /** The weights that are free, over all terms. */
    public int weightCount() {
        int count = 0;
        for (IndexTerm term : terms()) {
            count += term.weights().length;
        }
        return count;
    }

    public Fit withLoss(Loss newLoss) {
        return new Fit(model, priors, columns, newLoss, Double.NaN, effectiveParameters, StopReason.UNSOLVED);
    }

    /** The same solved model, with another loss to describe it. */
    public Fit under(Loss other) {
        return new Fit(model, priors, columns, other, total, effectiveParameters, stopReason);
    }

    /** The same model, to be solved with no ridge on any weight. */
    public Fit unshrunken() {
        return changed(model, Prior.unshrunken(priors, model));
    }

    public Fit withIntercept(double intercept) {
        return changed(model.withIntercepts(intercept), priors);
    }

    /** Another model with as many terms, under the same priors. */
    public Fit withModel(Predictor newModel) {
        return changed(newModel, priors);
    }

    /** The same fit, solved or not, under other column priors. */
    public Fit withColumns(ColumnPriors newColumns) {
        return new Fit(model, priors, newColumns, loss, total, effectiveParameters, stopReason);
    }

    /** The same solved model on features that have passed through its transforms already. */
    public Fit afterTransforms() {
        return new Fit(model.withTransforms(List.of()), priors, columns, loss, total, effectiveParameters, stopReason);
    }

    public Fit withTerm(int j, IndexTerm term) {
        List<IndexTerm> terms = new ArrayList<>(terms());
        terms.set(j, term);
        return changed(model.withTerms(terms), priors);
    }

    public Fit plus(IndexTerm term, Prior prior) {
        List<IndexTerm> terms = new ArrayList<>(terms());
        List<Prior> newPriors = new ArrayList<>(priors);
        terms.add(term);
        newPriors.add(prior);
        return changed(model.withTerms(terms), newPriors);
    }

    /** With this term's index added to each linear predictor, by a term of its own. */
    public Fit plusEach(IndexTerm term, Prior prior) {
        int count = model.predictors();
        Fit fit = this;
        for (int k = 0; k < count; k++) {
            double[] loadings = new double[count];
            loadings[k] = 1;
            fit = fit.plus(count == 1 ? term : term.withLoadings(loadings), prior);
        }
        return fit;
    }

    private static double[] sum(double[] a, double[] b) {
        return IntStream.range(0, a.length).mapToDouble(k -> a[k] + b[k]).toArray();
    }

    /** The sum of two models, under this one's loss. */
    public Fit plus(Fit other) {
        Fit sum = withModel(model.withIntercepts(sum(model.intercepts(), other.model.intercepts())));
        for (int j = 0; j < other.terms().size(); j++) {
            sum = sum.plus(other.term(j), other.priors.get(j));
        }
        return sum;
    }

    public Fit without(int j) {
        List<IndexTerm> terms = new ArrayList<>(terms());
        List<Prior> newPriors = new ArrayList<>(priors);
        terms.remove(j);
        newPriors.remove(j);
        return changed(model.withTerms(terms), newPriors);
    }

    /** The same solved model, written in another way. */
    public Fit restated(double intercept, List<IndexTerm> terms) {
        return restated(model.withIntercepts(intercept).withTerms(terms));
    }

    public Fit restated(Predictor same) {
        return new Fit(same, priors, columns, loss, total, effectiveParameters, stopReason);
    }

    private Fit changed(Predictor newModel, List<Prior> newPriors) {
        return new Fit(
                newModel, List.copyOf(newPriors), columns, loss, Double.NaN, effectiveParameters, StopReason.UNSOLVED);
    }
}
