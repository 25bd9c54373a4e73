package io.github.indexfit.internal.inference;

import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.sample.Units;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.Layout;
import io.github.indexfit.internal.solve.Quadratic;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.ParameterBlock;
import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;

/**
 * The sandwich V = A⁻¹ (M + φS) A⁻¹, with A the penalised Gauss-Newton matrix and M the {@link Meat}. The term φS
 * allows for the bias that the penalties cause, as a Bayesian interval does.
 */
public final class Covariance {
    /** Leverages matter below this many rows for each parameter. Thinning finds the high ones at no cost. */
    private static final int FEW_ROWS_PER_PARAMETER = 200;

    private static final int BAND_POINTS = 41;

    private final Quadratic quadratic;
    private final Layout layout;
    /** U and Uᵀ, for A⁻¹ = U Uᵀ. */
    private final double[] root;

    private final double[] rootTransposed;
    private final double[] middle;
    private final int clusters;

    /**
     * Takes one pass.
     *
     * @param quadratic the quadratic model at the fit, or at the point from which a last, small step led to it
     * @param identified false if features are collinear, when the ridge is left out of φS: it alone holds their weights
     */
    public Covariance(Rows rows, Fit fit, Quadratic quadratic, boolean identified) {
        if (fit.model().predictors() > 1 || fit.model().mostIndices() > 1) {
            throw new IllegalArgumentException("Standard errors need one linear predictor, and one index a term");
        }
        this.quadratic = quadratic;
        layout = new Layout(fit.model(), quadratic.layout().freedom());
        root = quadratic.factor(1e-9).inverseRoot();
        rootTransposed = Dense.transposed(root, layout.size());
        boolean few = quadratic.equations().rows() < (long) FEW_ROWS_PER_PARAMETER * layout.size();
        boolean corrects = few || quadratic.equations().thinning().thins();
        Meat meat = Meat.of(rows, layout, fit.loss(), quadratic, corrects ? root : null);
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

    /** The standard error of cᵀθ for each row c. V itself is never formed, as collinearity would cost it every digit. */
    private double[] errors(double[] contrasts) {
        int size = layout.size();
        int count = contrasts.length / size;
        double[] spare = new double[contrasts.length];
        double[] solved = new double[contrasts.length];
        Kernels.get().multiply(contrasts, 0, count, size, root, size, spare);
        Kernels.get().multiply(spare, 0, count, size, rootTransposed, size, solved);
        Kernels.get().multiply(solved, 0, count, size, middle, size, spare);
        double[] errors = new double[count];
        for (int k = 0; k < count; k++) {
            errors[k] = Math.sqrt(Math.max(0, Kernels.get().dot(solved, k * size, spare, k * size, size)));
        }
        return errors;
    }

    /** The standard errors of term j's weights in the file's units at length 1, u = r/|r|: du = (I − uuᵀ) dr / |r|. */
    public double[] weightErrors(int j, Units units, boolean[] undefined) {
        int[] support = layout.term(j).support();
        double[] raw = units.rawWeights(layout.term(j));
        double length = Dense.length(raw);
        double[] unit = Dense.unit(raw);
        double[] contrasts = new double[raw.length * layout.size()];
        for (int k = 0; k < raw.length; k++) {
            int at = k * layout.size() + layout.block(j).weightsAt();
            double others = 0;
            for (int m = 0; m < raw.length; m++) {
                others += m == k ? 0 : unit[m] * unit[m];
                contrasts[at + m] = -unit[k] * unit[m] * units.scale()[support[m]] / length;
            }
            contrasts[at + k] = others * units.scale()[support[k]] / length;
        }
        // A link that is flat at every row, such as a step, says nothing about its weights.
        boolean unknown = raw.length == 1 || Dense.length(quadratic.scaleNormal(j)) == 0;
        double[] errors = errors(contrasts);
        Arrays.setAll(errors, k -> unknown || undefined[support[k]] ? Double.NaN : errors[k]);
        return errors;
    }

    /** The standard errors of a linear part's coefficients, over the length of all of them, as its weights are. */
    public double[] coefficientErrors(int j, Units units, boolean[] undefined) {
        int[] support = layout.term(j).support();
        double length = Dense.length(units.rawWeights(layout.term(j)));
        double[] contrasts = new double[support.length * layout.size()];
        for (int k = 0; k < support.length; k++) {
            contrasts[k * layout.size() + layout.block(j).weightsAt() + k] = units.scale()[support[k]] / length;
        }
        double[] errors = errors(contrasts);
        Arrays.setAll(errors, k -> undefined[support[k]] ? Double.NaN : errors[k]);
        return errors;
    }

    /** The standard error of term j's curve at equal steps of its standardised index, in standardised units. */
    public double[] band(int j, double lowest, double highest) {
        double[] z = new double[BAND_POINTS];
        Arrays.setAll(z, i -> lowest + (highest - lowest) * i / (BAND_POINTS - 1));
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
            double[] ones = new double[BAND_POINTS];
            Arrays.fill(ones, 1);
            term.curve().jacobian(z, BAND_POINTS, value, slope, ones, contrasts, layout.size(), block.curveAt());
        }
        for (int i = 0; i < BAND_POINTS; i++) {
            int row = i * layout.size();
            // Where the length of the weights is free, it acts as the curve's own scale.
            for (int k = 0; k < normal.length && along > 0 && !layout.pinsScale(j); k++) {
                contrasts[row + block.weightsAt() + k] = slope[i] * z[i] * normal[k] / along;
            }
            // A lone curve includes the intercept. One of several is measured about its own mean.
            if (layout.terms() == 1) {
                contrasts[row] = 1;
            } else {
                Kernels.get().axpy(-1, means, 0, contrasts, row + block.curveAt(), means.length);
            }
        }
        return errors(contrasts);
    }
}
