package io.github.indexfit.lab.internal.score;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * How well a model's weights match the planted ones, after the best pairing of their terms. Order and sign do not count,
 * since a mirrored link undoes a sign. A linear part beside other terms is left out, and a term without a partner is
 * paired with zeros.
 *
 * @param overlap the mean, over planted terms, of the absolute cosine with the partner
 * @param weightError |W − W*| / |W*| in the Frobenius norm. Rows are unit directions, or, where every term of both
 *     models is a ReLU, directions times the neuron's slope.
 * @param maskF1 the F1 score over pairs of a term and a feature that it uses
 */
public record Recovery(int terms, int plantedTerms, double overlap, double weightError, double maskF1) {

    /** Both models must number their features alike. */
    public static Recovery of(Predictor model, Predictor truth, int width) {
        List<IndexTerm> found = indices(model);
        List<IndexTerm> planted = indices(truth);
        boolean neurons = Stream.concat(found.stream(), planted.stream())
                .allMatch(term -> term.curve().reluGain().isPresent());
        int size = Math.max(found.size(), planted.size());
        double[][] a = rows(found, size, width, neurons);
        double[][] b = rows(planted, size, width, neurons);
        double[][] cost = new double[size][size];
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < size; j++) {
                cost[i][j] = -Math.abs(Dense.dot(a[i], b[j]));
            }
        }
        int[] partner = Assignment.cheapest(cost);
        double cosines = 0;
        double error = 0;
        double scale = 0;
        double shared = 0;
        double used = 0;
        for (int j = 0; j < size; j++) {
            double[] mine = a[partner[j]];
            double cosine = Dense.dot(Dense.unit(mine), Dense.unit(b[j]));
            cosines += Math.min(1, Math.abs(cosine));
            scale += Dense.dot(b[j], b[j]);
            for (int k = 0; k < width; k++) {
                error += Math.pow((cosine < 0 ? -mine[k] : mine[k]) - b[j][k], 2);
                shared += mine[k] != 0 && b[j][k] != 0 ? 1 : 0;
                used += (mine[k] != 0 ? 1 : 0) + (b[j][k] != 0 ? 1 : 0);
            }
        }
        return new Recovery(
                found.size(), planted.size(), cosines / planted.size(), Math.sqrt(error / scale), 2 * shared / used);
    }

    private static List<IndexTerm> indices(Predictor model) {
        List<IndexTerm> terms =
                model.terms().stream().filter(term -> term.support().length > 0).toList();
        List<IndexTerm> curved =
                terms.stream().filter(term -> !term.curve().isLinear()).toList();
        return curved.isEmpty() ? terms : curved;
    }

    private static double[][] rows(List<IndexTerm> terms, int size, int width, boolean neurons) {
        double[][] rows = new double[size][width];
        for (int j = 0; j < terms.size(); j++) {
            double[] w = terms.get(j).dense(width);
            rows[j] = neurons ? Dense.scaled(w, terms.get(j).curve().reluGain().orElseThrow()) : Dense.unit(w);
        }
        return rows;
    }

    /** The same model on a longer list of features, which holds each of its own names. */
    public static Predictor renumbered(Predictor model, List<String> names, List<String> longer) {
        Map<String, Integer> positions = new HashMap<>();
        longer.forEach(name -> positions.put(name, positions.size()));
        List<IndexTerm> terms = new ArrayList<>();
        for (IndexTerm term : model.terms()) {
            double[] dense = new double[longer.size()];
            for (int k = 0; k < term.support().length; k++) {
                String name = names.get(term.support()[k]);
                Integer position = positions.get(name);
                if (position == null) {
                    throw new InvalidInputException(
                            "The model uses the feature \"" + name
                                    + "\", which the truth does not have. Give the truth file of the data that it was fitted on.");
                }
                dense[position] = term.weights()[k];
            }
            terms.add(IndexTerm.of(dense, term.curve()));
        }
        return new Predictor(model.intercept(), terms);
    }
}
