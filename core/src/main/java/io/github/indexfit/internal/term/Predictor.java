package io.github.indexfit.internal.term;

import io.github.indexfit.internal.feature.Features;
import io.github.indexfit.internal.feature.Projector;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/**
 * The linear predictor η(x) = intercept + Σ g_j(w_j·x), before any offset and the inverse link. There may be K of them,
 * which share the terms: η_k = intercepts[k] + Σ loading_jk · g_j.
 */
public record Predictor(double[] intercepts, List<IndexTerm> terms) implements Serializable {

    public Predictor {
        int loadings = intercepts.length == 1 ? 0 : intercepts.length;
        for (IndexTerm term : terms) {
            if (term.loadings().length != loadings) {
                throw new IllegalArgumentException(
                        "Each term needs " + loadings + " loadings, but one has " + term.loadings().length);
            }
        }
    }

    /** One linear predictor. */
    public Predictor(double intercept, List<IndexTerm> terms) {
        this(new double[] {intercept}, terms);
    }

    /** K, the number of linear predictors. */
    public int predictors() {
        return intercepts.length;
    }

    /** The intercept of the only linear predictor. Code that assumes one fails here if there are more. */
    public double intercept() {
        if (predictors() != 1) {
            throw new IllegalStateException("The model has " + predictors() + " linear predictors");
        }
        return intercepts[0];
    }

    public Predictor withTerms(List<IndexTerm> newTerms) {
        return new Predictor(intercepts, List.copyOf(newTerms));
    }

    /** The most indices that one term takes; at least 1. */
    public int mostIndices() {
        int most = 1;
        for (int j = 0; j < terms.size(); j++) {
            most = Math.max(most, terms.get(j).curve().indices());
        }
        return most;
    }

    /** The weights of the terms that leave out some of this many features. */
    public long sparseWeights(int width) {
        long count = 0;
        for (int j = 0; j < terms.size(); j++) {
            count += terms.get(j).support().length < width ? terms.get(j).weights().length : 0;
        }
        return count;
    }

    /** Overwrites z with one term's index on {@code count} rows of a row-major x, from row {@code from}. */
    public static void index(IndexTerm term, double[] x, int from, int count, int width, double[] z) {
        term.project(Features.dense(x, width), from, count, z);
    }

    /** Overwrites {@code eta} with η on the first {@code rows} rows of a row-major x. */
    public void evaluate(double[] x, int rows, int width, double[] eta) {
        evaluate(Features.dense(x, width), rows, eta);
    }

    /** Overwrites {@code eta[k · rows + i]} with η_k on row i, for the first {@code rows} rows. */
    public void evaluate(Features features, int rows, double[] eta) {
        Projector x = features.projector(rows, sparseWeights(features.width()));
        int chunk = Math.min(rows, x.chunkRows());
        double[] z = new double[mostIndices() * chunk];
        double[] value = new double[chunk];
        double[] slope = new double[z.length];
        for (int k = 0; k < predictors(); k++) {
            Arrays.fill(eta, k * rows, (k + 1) * rows, intercepts[k]);
        }
        for (int from = 0; from < rows; from += chunk) {
            int count = Math.min(chunk, rows - from);
            for (IndexTerm term : terms) {
                term.project(x, from, count, z);
                term.curve().evaluate(z, count, value, slope);
                for (int k = 0; k < predictors(); k++) {
                    double loading = term.loading(k);
                    int at = k * rows + from;
                    for (int i = 0; i < count; i++) {
                        eta[at + i] += loading * value[i];
                    }
                }
            }
        }
    }
}
