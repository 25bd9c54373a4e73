package io.github.indexfit.internal.inference;

import io.github.indexfit.internal.coding.CodedModel;
import io.github.indexfit.internal.coding.SavedTerm;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.moment.Moments;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.solve.Layout;
import io.github.indexfit.internal.solve.Quadratic;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.ParameterBlock;
import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;

/** The standard errors of one term's weights and of its curve, by the delta method. */
public final class TermErrors {
    private static final int BAND_POINTS = 41;

    private final Covariance covariance;
    private final CodedModel model;
    private final Reliability reliability;
    private final int j;
    private final Layout layout;
    private final SavedTerm saved;
    private final int[] inputs;

    public TermErrors(Covariance covariance, CodedModel model, Reliability reliability, int j) {
        this.covariance = covariance;
        this.model = model;
        this.reliability = reliability;
        this.j = j;
        layout = covariance.layout();
        saved = model.saved(j);
        inputs = saved.index().support();
    }

    /** Of the saved weights u = r / |r|, for which du = (I − uuᵀ) dr / |r|. Gap indicators add nothing to the length. */
    public double[] ofDirection() {
        double[] unit = saved.index().weights();
        int own = Arrays.stream(inputs)
                .filter(input -> input < model.tableWidth())
                .toArray()
                .length;
        double[] contrasts = new double[inputs.length * layout.size()];
        double[] along = new double[layout.block(j).weightCount()];
        for (int m = 0; m < own; m++) {
            model.addGradient(j, inputs[m], unit[m] / saved.length(), along, 0);
        }
        for (int k = 0; k < inputs.length; k++) {
            model.addGradient(j, inputs[k], 1 / saved.length(), contrasts, at(k));
            Kernels.get().axpy(-unit[k], along, 0, contrasts, at(k), along.length);
        }
        return errors(covariance.solve(contrasts), isOpen());
    }

    /** Of a linear part's coefficients, over the length of all of them, as its weights are. */
    public double[] ofCoefficients() {
        double[] contrasts = new double[inputs.length * layout.size()];
        for (int k = 0; k < inputs.length; k++) {
            model.addGradient(j, inputs[k], 1 / saved.length(), contrasts, at(k));
        }
        return errors(covariance.solve(contrasts), false);
    }

    /**
     * Of the standardised weights u = r σ / s, for a feature's deviation σ and the index's s: du = σ dr / s − u ds / s.
     *
     * @param deviations σ for each saved weight
     */
    public double[] ofStandardized(Sample sample, double[] standardized, double[] deviations) {
        IndexTerm term = layout.term(j);
        double[] z = sample.index(term);
        double spread = Statistics.deviation(z);
        double[] products = Moments.ofLabels(sample.relabelled(z), 1, Statistics.mean(z));
        double[] growth = Arrays.stream(term.support())
                .mapToDouble(k -> products[k] / (spread * spread))
                .toArray();
        double[] contrasts = new double[inputs.length * layout.size()];
        for (int k = 0; k < inputs.length; k++) {
            model.addGradient(j, inputs[k], deviations[k] / spread, contrasts, at(k));
            Kernels.get().axpy(-standardized[k], growth, 0, contrasts, at(k), growth.length);
        }
        Covariance.Solved solved = covariance.solve(contrasts);
        double[] errors = errors(solved, isOpen());
        Arrays.setAll(errors, k -> solved.isEstimable(k) ? errors[k] : Double.NaN);
        return errors;
    }

    private int at(int row) {
        return row * layout.size() + layout.block(j).weightsAt();
    }

    /** A lone weight is ±1 whatever the data. A link that is flat at every row, such as a step, says nothing of its weights. */
    private boolean isOpen() {
        return inputs.length == 1 || Dense.length(covariance.quadratic().scaleNormal(j)) == 0;
    }

    private double[] errors(Covariance.Solved solved, boolean unknown) {
        double[] errors = solved.errors();
        Arrays.setAll(
                errors,
                k -> unknown || model.sources(inputs[k]).anyMatch(reliability::hasNoWeightError)
                        ? Double.NaN
                        : errors[k]);
        return errors;
    }

    /** Of the curve, at equal steps of the saved index between these ends. */
    public double[] band(double lowest, double highest) {
        Quadratic quadratic = covariance.quadratic();
        double[] z = new double[BAND_POINTS];
        Arrays.setAll(z, i -> saved.solverIndex(lowest + (highest - lowest) * i / (BAND_POINTS - 1)));
        double[] value = new double[BAND_POINTS];
        double[] slope = new double[BAND_POINTS];
        IndexTerm term = layout.term(j);
        term.curve().evaluate(z, BAND_POINTS, value, slope);
        double[] normal = quadratic.scaleNormal(j);
        double along = Dense.dot(normal, term.weights());
        ParameterBlock block = layout.block(j);
        double[] means = quadratic.equations().moments(layout, j).shares();
        double[] contrasts = new double[BAND_POINTS * layout.size()];
        if (block.curveCount() > 0) {
            double[] ones = Dense.filled(BAND_POINTS, 1);
            term.curve().jacobian(z, BAND_POINTS, value, slope, ones, contrasts, layout.size(), block.curveAt());
        }
        for (int i = 0; i < BAND_POINTS; i++) {
            int row = i * layout.size();
            // Where the length of the weights is free, it acts as the curve's own scale.
            for (int k = 0; k < normal.length && along > 0 && !layout.pinsScale(j); k++) {
                contrasts[row + block.weightsAt() + k] = slope[i] * z[i] * normal[k] / along;
            }
            // A lone curve includes the intercept. One of several is measured about its own mean.
            if (layout.terms() == 1 && layout.model().predictors() == 1) {
                contrasts[row] = 1;
            } else {
                Kernels.get().axpy(-1, means, 0, contrasts, row + block.curveAt(), means.length);
            }
        }
        return Dense.scaled(covariance.solve(contrasts).errors(), model.units().labelSpread());
    }
}
