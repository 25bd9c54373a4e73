package io.github.indexfit.internal.likelihood;

import io.github.indexfit.internal.data.Block;
import java.io.Serializable;
import java.util.List;

/**
 * One number that a model predicts: a response's mean or quantile, or a class's probability. It is h(u), for a function u
 * of the K linear predictors, which are laid out as {@link Likelihood} says.
 */
public interface Output extends Serializable {
    /** Of this output alone, with u as its linear predictor. */
    Likelihood likelihood();

    /** The rows with this output's labels. */
    Block labelled(Block block);

    /** u for each row. It may be the argument itself. */
    double[] predictor(double[] eta);

    /** ∂u/∂η, in the layout of η. */
    double[] slopes(double[] eta);

    /** h(u) for each row. */
    default double[] means(double[] eta) {
        double[] means = predictor(eta).clone();
        InverseLink link = likelihood().inverseLink();
        for (int i = 0; i < means.length; i++) {
            means[i] = link.mean(means[i]);
        }
        return means;
    }

    /** ∂h(u)/∂η, in the layout of η. */
    default double[] meanSlopes(double[] eta) {
        double[] means = means(eta);
        double[] slopes = slopes(eta);
        InverseLink link = likelihood().inverseLink();
        for (int from = 0; from < slopes.length; from += means.length) {
            for (int i = 0; i < means.length; i++) {
                slopes[from + i] *= link.slope(means[i]);
            }
        }
        return slopes;
    }

    /** The position of the output whose value is the largest in row i, from the values of each. */
    static int likeliest(List<double[]> values, int i) {
        int best = 0;
        for (int o = 1; o < values.size(); o++) {
            best = values.get(o)[i] > values.get(best)[i] ? o : best;
        }
        return best;
    }
}
