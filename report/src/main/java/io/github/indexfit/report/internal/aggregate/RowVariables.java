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
 */
public record RowVariables(FittedModel model, List<Integer> terms) implements Serializable {
    static final int ACTUAL = 0;
    static final int PREDICTED = 1;
    /** The signed root of the deviance, which for a Gaussian response is y − μ. */
    static final int RESIDUAL = 2;
    /** The row's weight; 0 for a row that the model cannot score. */
    static final int WEIGHT = 3;
    /** The weight of the row's {@link #response} in a mean. */
    static final int RESPONSE_WEIGHT = 4;

    /** The variance that the family itself gives the label; 0 for a Gaussian one, whose variance is free. */
    static final int VARIANCE = 5;
    /** The same for the row's {@link #response}. */
    static final int RESPONSE_VARIANCE = 6;

    /** How many equal rows the row stands for. */
    static final int COUNT = 7;

    private static final int FIRST_INDEX = 8;

    /**
     * Whether a term is plotted against partial residuals g(z) + (y − μ)/h′(η), on the scale of the linear predictor.
     * Otherwise it is plotted against the response itself, with any offset taken out.
     */
    public boolean partial() {
        InverseLink link = model.likelihood().inverseLink();
        return model.indices().size() > 1
                || (!link.offsetAdds()
                        && !link.offsetMultiplies()
                        && model.schema().offset() != null);
    }

    static int index(int plot) {
        return FIRST_INDEX + 2 * plot;
    }

    static int response(int plot) {
        return index(plot) + 1;
    }

    int count() {
        return index(terms.size());
    }

    /** A column for each variable. The block's gaps must already be filled, if the model imputes. */
    double[][] of(Block block) {
        Likelihood likelihood = model.likelihood();
        InverseLink link = likelihood.inverseLink();
        boolean partial = partial();
        int rows = block.rows();
        double[][] columns = new double[count()][rows];
        double[] eta = model.linearPredictor(block);
        double[] base = new double[rows];
        for (int i = 0; i < rows; i++) {
            double y = block.y()[i];
            double mean = likelihood.mean(eta[i]);
            double residual = likelihood.devianceResidual(y, eta[i]);
            // unit is the derivative of y with respect to the plotted response.
            double unit = 1;
            double precision = 1;
            if (partial) {
                unit = Math.max(link.slope(mean), Likelihood.LEAST_VARIANCE);
                precision = unit * (unit / Math.max(likelihood.variance(mean), Likelihood.LEAST_VARIANCE));
                base[i] = (y - mean) / unit;
            } else if (link.offsetMultiplies()) {
                unit = link.mean(block.offset(i));
                precision = unit;
                base[i] = y / unit;
            } else {
                base[i] = y - block.offset(i);
            }
            columns[COUNT][i] = block.count(i);
            columns[ACTUAL][i] = y;
            columns[PREDICTED][i] = mean;
            columns[RESIDUAL][i] = residual;
            columns[WEIGHT][i] = Double.isFinite(residual) ? block.weight(i) : 0;
            columns[RESPONSE_WEIGHT][i] = columns[WEIGHT][i] * precision;
            columns[VARIANCE][i] = likelihood.additive() ? 0 : likelihood.variance(mean);
            columns[RESPONSE_VARIANCE][i] = columns[VARIANCE][i] / (unit * unit);
        }
        double[] slopes = new double[rows];
        for (int plot = 0; plot < terms.size(); plot++) {
            IndexTerm term = model.indices().get(terms.get(plot));
            double[] response = columns[response(plot)];
            columns[index(plot)] = model.index(terms.get(plot), block);
            if (partial) {
                term.curve().evaluate(columns[index(plot)], rows, response, slopes);
            }
            for (int i = 0; i < rows; i++) {
                response[i] += base[i];
            }
        }
        return columns;
    }
}
