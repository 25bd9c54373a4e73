package io.github.indexfit.internal.optimize;

import io.github.indexfit.internal.model.Ridge;
import io.github.indexfit.internal.model.RidgeSum;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * A model in the solver's hands. Each term's support is its mask: the weights that are free.
 *
 * @param priors one for each term
 * @param total the weighted sum of the loss, without penalties, on the rows last solved on; NaN before that
 * @param freedom the effective number of parameters
 */
public record Fit(RidgeSum model, List<Prior> priors, Loss loss, double total, double freedom, boolean converged) {

    /** A model to start from, with the same prior on every term. */
    public static Fit start(RidgeSum model, Prior prior, Loss loss) {
        return new Fit(model, Collections.nCopies(model.terms().size(), prior), loss, Double.NaN, 0, false);
    }

    public List<Ridge> terms() {
        return model.terms();
    }

    public Ridge term(int j) {
        return model.terms().get(j);
    }

    /** The weights that are free, over all terms. */
    public int weightCount() {
        int count = 0;
        for (Ridge term : terms()) {
            count += term.support().length;
        }
        return count;
    }

    public Fit withLoss(Loss newLoss) {
        return new Fit(model, priors, newLoss, Double.NaN, freedom, false);
    }

    public Fit withIntercept(double intercept) {
        return changed(intercept, terms(), priors);
    }

    public Fit withTerm(int j, Ridge term) {
        List<Ridge> terms = new ArrayList<>(terms());
        terms.set(j, term);
        return changed(model.intercept(), terms, priors);
    }

    public Fit plus(Ridge term, Prior prior) {
        List<Ridge> terms = new ArrayList<>(terms());
        List<Prior> newPriors = new ArrayList<>(priors);
        terms.add(term);
        newPriors.add(prior);
        return changed(model.intercept(), terms, newPriors);
    }

    /** The sum of two models, under this one's loss. */
    public Fit plus(Fit other) {
        Fit sum = withIntercept(model.intercept() + other.model.intercept());
        for (int j = 0; j < other.terms().size(); j++) {
            sum = sum.plus(other.term(j), other.priors.get(j));
        }
        return sum;
    }

    public Fit without(int j) {
        List<Ridge> terms = new ArrayList<>(terms());
        List<Prior> newPriors = new ArrayList<>(priors);
        terms.remove(j);
        newPriors.remove(j);
        return changed(model.intercept(), terms, newPriors);
    }

    /** The same solved model, written in another way. */
    public Fit restated(double intercept, List<Ridge> terms) {
        return new Fit(new RidgeSum(intercept, List.copyOf(terms)), priors, loss, total, freedom, converged);
    }

    private Fit changed(double intercept, List<Ridge> terms, List<Prior> newPriors) {
        return new Fit(
                new RidgeSum(intercept, List.copyOf(terms)), List.copyOf(newPriors), loss, Double.NaN, freedom, false);
    }
}
