package io.github.indexfit.internal.diagnostic;

import io.github.indexfit.internal.linalg.Cholesky;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Distributions;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.RowDerivatives;
import io.github.indexfit.kernels.Kernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Tests whether some variables add anything to a linear model, by regressing its working residuals on them. The
 * model's features are first projected out of both, as in Neyman's C(α) test, so that slight shrinkage does no harm.
 */
public final class AddedVariables {
    /** A variable that keeps less than this share of its mean square lies in the span of the others. */
    private static final double SPANNED = 1e-8;

    /** Standardised residuals with a smaller mean square are rounding errors. */
    private static final double EXACT = 1e-20;

    /** The floor on 1 − h, for a row or group that a fit passes through. */
    private static final double LEAST_SPARE = 0.05;

    private final Sample sample;
    private final double[] weights;

    /** The added variables, made orthonormal to each other and to the features. */
    private final List<double[]> basis = new ArrayList<>();

    private final double[] coefficients;
    private final double[] residuals;
    private final double[] featureLeverages;
    private final double spareRows;

    private AddedVariables(Sample sample, Fit line, List<double[]> variables) {
        this.sample = sample;
        RowDerivatives rows = RowDerivatives.of(sample, line.model(), line.loss());
        weights = rows.curvatures();

        Projection features = new Projection(
                IntStream.range(0, sample.width()).mapToObj(sample::column).toList(), weights);
        for (double[] variable : variables) {
            double[] rest = features.residuals(variable);
            basis.forEach(earlier -> remove(earlier, rest));
            if (product(rest, rest) > SPANNED * product(variable, variable)) {
                basis.add(Dense.scaled(rest, 1 / Math.sqrt(product(rest, rest))));
            }
        }
        double[] working = new double[weights.length];
        Arrays.setAll(working, i -> rows.scores()[i] / weights[i]);
        residuals = features.residuals(working);
        coefficients = new double[basis.size()];
        Arrays.setAll(coefficients, k -> remove(basis.get(k), residuals));
        featureLeverages = features.leverages();
        spareRows = sample.size() - features.rank() - basis.size();
    }

    /**
     * The larger of two p-values: the sandwich's, which allows for uneven noise, weights and groups, and the model's
     * own, which guards against the tiny residuals of rows that happen to hold no event. NaN if the variables lie in
     * the span of the features, or if rows or groups are too few.
     *
     * @param line a linear model of all the sample's features, solved on it
     */
    public static double pValue(Sample sample, Fit line, List<double[]> variables) {
        AddedVariables test = new AddedVariables(sample, line, variables);
        if (test.basis.isEmpty() || test.spareRows < 2) {
            return Double.NaN;
        }
        boolean exact = Dense.dot(test.coefficients, test.coefficients) < EXACT * sample.size();
        return exact ? 1 : Math.max(test.byModel(), test.bySandwich());
    }

    /** The F test, with the dispersion Σ score² / Σ curvature. */
    private double byModel() {
        double squares = 0;
        for (int i = 0; i < weights.length; i++) {
            squares += Math.pow(weights[i] * residuals[i], 2);
        }
        double dispersion = squares / Arrays.stream(weights).sum() * sample.size() / spareRows;
        return Distributions.beyondF(
                Dense.dot(coefficients, coefficients) / basis.size() / dispersion, basis.size(), spareRows);
    }

    /**
     * Hotelling's test with the jackknife covariance: a score is divided by 1 − h for its row's leverage on the
     * features, and again for its group's leverage on the added variables. From the latter, the degrees of freedom are Satterthwaite's, (Σ h)² / Σ h².
     */
    private double bySandwich() {
        int size = basis.size();
        int[] groups = sample.clusters();
        double[] scores = new double[groups.length * size];
        double[] leverages = new double[groups.length];
        for (int k = 0; k < size; k++) {
            double[] variable = basis.get(k);
            for (int i = 0; i < groups.length; i++) {
                double spare = Math.max(LEAST_SPARE, 1 - featureLeverages[i]);
                scores[groups[i] * size + k] += weights[i] * variable[i] * residuals[i] / spare;
                leverages[groups[i]] += weights[i] * variable[i] * variable[i];
            }
        }

        double[] inflation = new double[groups.length];
        double squares = 0;
        for (int g = 0; g < groups.length; g++) {
            inflation[g] = Math.pow(Math.max(LEAST_SPARE, 1 - leverages[g]), -2);
            squares += leverages[g] * leverages[g];
        }
        double[] covariance = new double[size * size];
        Kernels.get().gram(scores, 0, groups.length, size, inflation, covariance);
        double statistic = Dense.dot(coefficients, new Cholesky(covariance, size).solve(coefficients));
        double degrees = size * size / squares;
        return Distributions.beyondF(statistic * (degrees - size + 1) / (degrees * size), size, degrees - size + 1);
    }

    /** Subtracts from the values their part along a unit vector, and returns its size. */
    private double remove(double[] unit, double[] values) {
        double along = product(unit, values);
        Kernels.get().axpy(-along, unit, 0, values, 0, values.length);
        return along;
    }

    private double product(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += weights[i] * a[i] * b[i];
        }
        return sum;
    }
}
