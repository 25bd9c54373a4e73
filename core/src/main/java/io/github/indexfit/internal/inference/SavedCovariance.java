package io.github.indexfit.internal.inference;

import io.github.indexfit.internal.coding.CodedModel;
import io.github.indexfit.internal.model.CovarianceRoot;
import io.github.indexfit.internal.model.ParameterCovariance;
import io.github.indexfit.internal.solve.Layout;
import io.github.indexfit.internal.term.Curve;
import io.github.indexfit.internal.term.ParameterBlock;
import io.github.indexfit.internal.term.Predictor;
import java.util.List;

/** Carries the covariance from the solver's parameters to those of the saved model. */
public final class SavedCovariance {
    private SavedCovariance() {}

    /**
     * Needs the saved model with its terms in their final order, and each one's position among the solver's.
     *
     * @param degrees the degrees of freedom of an interval for the mean
     */
    public static ParameterCovariance of(
            Covariance covariance, CodedModel model, Predictor saved, List<Integer> order, double degrees) {
        Layout layout = covariance.layout();
        int size = layout.size();
        int count = ParameterCovariance.size(saved);
        double[] contrasts = new double[count * size];
        double unit = model.units().labelSpread();
        int row = 0;
        for (; row < saved.predictors(); row++) {
            contrasts[row * size + row] = unit;
        }
        for (int t = 0; t < order.size(); t++) {
            ParameterBlock block = layout.block(order.get(t));
            double length = model.saved(block.term()).length();
            for (int input : saved.terms().get(t).support()) {
                model.addGradient(block.term(), input, 1 / length, contrasts, row++ * size + block.weightsAt());
            }
            // Rescaling is linear in a curve's parameters, so unit steps give its matrix.
            Curve curve = layout.term(block.term()).curve();
            for (int k = 0; k < block.curveCount() && length > 0; k++) {
                double[] moved = curve.parameters();
                moved[k]++;
                double[] after = curve.withParameters(moved)
                        .saved()
                        .rescaled(unit, length, 0)
                        .parameters();
                double[] before = curve.saved().rescaled(unit, length, 0).parameters();
                for (int m = 0; m < after.length; m++) {
                    contrasts[(row + m) * size + block.curveAt() + k] = after[m] - before[m];
                }
            }
            row += saved.terms().get(t).curve().parameters().length;
            for (int k = 0; k < block.loadingCount(); k++) {
                contrasts[row++ * size + block.loadingsAt() + k] = 1;
            }
        }
        for (int t = 0; t < layout.transforms(); t++) {
            for (int k = 0; k < layout.transform(t).size(); k++) {
                contrasts[row++ * size + layout.transformAt(t) + k] = 1;
            }
        }
        return new ParameterCovariance(
                model.centres(), CovarianceRoot.of(covariance.solve(contrasts).matrix(), count), degrees);
    }
}
