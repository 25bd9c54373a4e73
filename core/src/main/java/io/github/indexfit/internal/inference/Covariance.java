package io.github.indexfit.internal.inference;

import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.linalg.Cholesky;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.link.Line;
import io.github.indexfit.internal.model.Ridge;
import io.github.indexfit.internal.optimize.Fit;
import io.github.indexfit.internal.optimize.Layout;
import io.github.indexfit.internal.optimize.Quadratic;
import io.github.indexfit.internal.sample.Units;
import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;

/**
 * The sandwich V = A⁻¹ (M + φS) A⁻¹, with A the penalised Gauss-Newton matrix and M the {@link Meat}. The term φS
 * allows for the bias that the penalties cause, as a Bayesian interval does.
 */
public final class Covariance {
    /** Leverages matter below this many rows for each parameter. */
    private static final int FEW_ROWS_PER_PARAMETER = 200;

    private static final int BAND_POINTS = 41;

    private final Quadratic quadratic;
    private final Layout layout;
    private final Cholesky factor;
    private final double[] middle;
    private final int clusters;

    /**
     * Takes one pass.
     *
     * @param quadratic the quadratic model at the fit, or at the point from which a last, small step led to it
     * @param identified false if features are collinear, when the ridge is left out of φS: it alone holds their weights
     */
    public Covariance(Rows rows, Fit fit, Quadratic quadratic, boolean identified) {
        this.quadratic = quadratic;
        layout = new Layout(fit.model(), quadratic.layout().freedom());
        factor = quadratic.factor(1e-9);
        boolean few = quadratic.equations().rows() < (long) FEW_ROWS_PER_PARAMETER * layout.size();
        Meat meat = Meat.of(rows, layout, fit.loss(), quadratic.dispersion(), few ? factor.inverseRoot() : null);
        clusters = meat.clusterCount();
        middle = meat.matrix();
        double[] penalty = new double[middle.length];
        quadratic.penalty().addTo(penalty, identified);
        Kernels.get().axpy(quadratic.dispersion(), penalty, 0, middle, 0, middle.length);
    }

    /** The clusters behind the standard errors; 0 when rows are independent. */
    public int clusters() {
        return clusters;
    }

    /** The standard error of cᵀθ. */
    private double error(double[] contrast) {
        double[] v = factor.solve(contrast);
        return Math.sqrt(Math.max(0, Dense.dot(v, Dense.times(middle, v))));
    }

    /** The standard errors of term j's weights in the file's units at length 1, u = r/|r|: du = (I − uuᵀ) dr / |r|. */
    public double[] weightErrors(int j, Units units, boolean[] undefined) {
        Ridge term = layout.term(j);
        double[] raw = units.rawWeights(term);
        double length = Dense.length(raw);
        double[] unit = Dense.unit(raw);
        double[] errors = new double[raw.length];
        // A link that is flat at every row, such as a step, says nothing about its weights.
        boolean flat = Dense.length(quadratic.scaleNormal(j)) == 0;
        for (int k = 0; k < raw.length; k++) {
            double[] contrast = new double[layout.size()];
            double others = 0;
            for (int m = 0; m < raw.length; m++) {
                others += m == k ? 0 : unit[m] * unit[m];
                contrast[layout.weightsAt(j) + m] = -unit[k] * unit[m] * units.scale()[term.support()[m]] / length;
            }
            contrast[layout.weightsAt(j) + k] = others * units.scale()[term.support()[k]] / length;
            errors[k] = undefined[term.support()[k]] || raw.length == 1 || flat ? Double.NaN : error(contrast);
        }
        return errors;
    }

    /** The standard errors of a linear part's coefficients, over the length of all of them, as its weights are. */
    public double[] coefficientErrors(int j, Units units, boolean[] undefined) {
        int[] support = layout.term(j).support();
        double length = Dense.length(units.rawWeights(layout.term(j)));
        double[] errors = new double[support.length];
        for (int k = 0; k < support.length; k++) {
            double[] contrast = new double[layout.size()];
            contrast[layout.weightsAt(j) + k] = units.scale()[support[k]] / length;
            errors[k] = undefined[support[k]] ? Double.NaN : error(contrast);
        }
        return errors;
    }

    /** The standard error of term j's curve at equal steps of its standardised index, in standardised units. */
    public double[] band(int j, double lowest, double highest) {
        double[] z = new double[BAND_POINTS];
        Arrays.setAll(z, i -> lowest + (highest - lowest) * i / (BAND_POINTS - 1));
        double[] value = new double[BAND_POINTS];
        double[] slope = new double[BAND_POINTS];
        Ridge term = layout.term(j);
        term.curve().evaluate(z, BAND_POINTS, value, slope);
        double[] normal = quadratic.scaleNormal(j);
        double along = Dense.dot(normal, term.weights());
        double[] sums = quadratic.equations().matrix();
        double[] band = new double[BAND_POINTS];
        for (int i = 0; i < BAND_POINTS; i++) {
            double[] contrast = new double[layout.size()];
            layout.writeCurve(j, z[i], value[i], slope[i], 1, contrast, 0);
            // Where the length of the weights is free, it acts as the curve's own scale.
            for (int k = 0; k < normal.length && along > 0 && !layout.pinned(j); k++) {
                contrast[layout.weightsAt(j) + k] = slope[i] * z[i] * normal[k] / along;
            }
            if (layout.terms() == 1) {
                contrast[0] = 1;
            } else if (!(term.curve() instanceof Line)) {
                for (int k = layout.curveAt(j); k < layout.curveAt(j) + layout.curveCount(j); k++) {
                    contrast[k] -= sums[k] / sums[0];
                }
            }
            band[i] = error(contrast);
        }
        return band;
    }
}
