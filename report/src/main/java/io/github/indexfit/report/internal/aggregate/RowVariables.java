package io.github.indexfit.report.internal.aggregate;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.likelihood.InverseLink;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.term.IndexTerm;
import java.io.Serializable;
import java.util.List;

/**
 * What the report works out for each row, as numbered columns.
 *
 * @param terms the terms of the model that get a plot of their own
 * @param output the one whose labels, predictions and residuals these are
 */
public record RowVariables(FittedModel model, List<Integer> terms, int output) implements Serializable {
    static final int ACTUAL = 0;
    static final int PREDICTED = 1;
    /** The signed root of the deviance, which for a Gaussian response is y − μ. */
    static final int RESIDUAL = 2;
    /** The row's weight; 0 for a row that the model cannot score. */
    static final int WEIGHT = 3;
    /** 1 if the label is at most the prediction, and else 0. */
    static final int BELOW = 4;

    /** The variance that the family itself gives the label; 0 where that is free. */
    static final int VARIANCE = 5;

    /** How many equal rows the row stands for. */
    static final int COUNT = 6;

    private static final int FIRST_INDEX = 7;

    /** Of the first output. */
    public RowVariables(FittedModel model, List<Integer> terms) {
        this(model, terms, 0);
    }

    /** That of the output alone. */
    public Likelihood likelihood() {
        return model.output(output).likelihood();
    }

    /**
     * Whether a term is plotted against partial residuals g(z) + (y − μ)/h′(η), on the scale of the linear predictor.
     * Otherwise it is plotted against the response itself, with any offset taken out.
     */
    public boolean partial() {
        InverseLink link = model.likelihood().inverseLink();
        return model.indices().size() > 1
                || model.likelihood().predictors() > 1
                || (!link.offsetAdds()
                        && !link.offsetMultiplies()
                        && model.schema().offset() != null);
    }

    static int index(int plot) {
        return FIRST_INDEX + 4 * plot;
    }

    static int response(int plot) {
        return index(plot) + 1;
    }

    /** The weight of the row's {@link #response} in a mean. */
    static int responseWeight(int plot) {
        return index(plot) + 2;
    }

    /** The variance that the family itself gives that response. */
    static int responseVariance(int plot) {
        return index(plot) + 3;
    }

    int count() {
        return index(terms.size());
    }

    /** A column for each variable. The block's gaps must already be filled, if the model imputes. */
    double[][] of(Block block) {
        Likelihood likelihood = likelihood();
        InverseLink link = likelihood.inverseLink();
        boolean partial = partial();
        int rows = block.rows();
        double[][] columns = new double[count()][rows];
        double[] all = model.linearPredictor(block);
        double[] eta = model.output(output).predictor(all);
        double[] labels = model.output(output).labelled(block).y();
        boolean additive = link.offsetAdds();
        double[][] response = new double[3][rows];
        for (int i = 0; i < rows; i++) {
            double y = labels[i];
            double trials = model.schema().trials() == null ? 1 : block.weight(i) / block.count(i);
            double mean = likelihood.mean(eta[i]);
            double residual = additive ? y - mean : Math.sqrt(trials) * likelihood.devianceResidual(y, eta[i]);
            // unit is the derivative of y with respect to the plotted response.
            double unit = 1;
            double precision = 1;
            if (partial) {
                unit = Math.max(link.slope(mean), Likelihood.LEAST_VARIANCE);
                precision = unit * (unit / Math.max(likelihood.variance(mean), Likelihood.LEAST_VARIANCE));
                response[0][i] = (y - mean) / unit;
            } else if (link.offsetMultiplies()) {
                unit = link.mean(block.offset(i));
                precision = unit * (unit / likelihood.variance(unit));
                response[0][i] = y / unit;
            } else {
                response[0][i] = y - block.offset(i);
            }
            columns[COUNT][i] = block.count(i);
            columns[ACTUAL][i] = y;
            columns[PREDICTED][i] = mean;
            columns[RESIDUAL][i] = residual;
            columns[WEIGHT][i] = Double.isFinite(residual) ? block.weight(i) : 0;
            columns[BELOW][i] = y <= mean ? 1 : 0;
            columns[VARIANCE][i] = likelihood.countsEvents() ? likelihood.variance(mean) / trials : 0;
            response[1][i] = columns[WEIGHT][i] * precision;
            response[2][i] = columns[VARIANCE][i] / (unit * unit);
        }
        double[] slopes = new double[rows];
        double[][] derivatives =
                terms.isEmpty() || model.likelihood().predictors() == 1 ? new double[0][] : derivatives(block, all);
        for (int plot = 0; plot < terms.size(); plot++) {
            IndexTerm term = model.indices().get(terms.get(plot));
            double[][] own = derivatives.length == 0 ? response : along(term, derivatives, columns[WEIGHT]);
            double[] part = columns[response(plot)];
            columns[responseWeight(plot)] = own[1];
            columns[responseVariance(plot)] = own[2];
            columns[index(plot)] = model.index(terms.get(plot), block);
            if (partial) {
                term.curve().evaluate(columns[index(plot)], rows, part, slopes);
            }
            for (int i = 0; i < rows; i++) {
                part[i] += own[0][i];
            }
        }
        return columns;
    }

    /** The scores and the curvatures of several predictors, without the rows' weights. */
    private double[][] derivatives(Block block, double[] eta) {
        double[][] derivatives = {
            new double[eta.length], new double[eta.length * model.likelihood().predictors()]
        };
        model.likelihood().differentiate(block.withWeights(null), 0, block.rows(), eta, derivatives[0], derivatives[1]);
        return derivatives;
    }

    /** For a term with loadings a: each row's working residual aᵀs / aᵀHa, its weight in a mean, and its variance. */
    private double[][] along(IndexTerm term, double[][] derivatives, double[] weights) {
        int rows = weights.length;
        int order = term.loadings().length;
        double[] curvatures = new double[rows];
        for (int k = 0; k < order; k++) {
            for (int a = 0; a <= k; a++) {
                double factor = (a < k ? 2 : 1) * term.loading(k) * term.loading(a);
                for (int i = 0; i < rows; i++) {
                    curvatures[i] += factor * derivatives[1][(k * order + a) * rows + i];
                }
            }
        }
        double[][] own = {term.loaded(derivatives[0], rows), new double[rows], new double[rows]};
        for (int i = 0; i < rows; i++) {
            own[0][i] /= curvatures[i];
            own[1][i] = weights[i] * curvatures[i];
            own[2][i] = model.likelihood().countsEvents() ? 1 / curvatures[i] : 0;
        }
        return own;
    }
}
