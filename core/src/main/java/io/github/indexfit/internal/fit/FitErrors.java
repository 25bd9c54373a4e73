package io.github.indexfit.internal.fit;

import io.github.indexfit.internal.coding.CodedColumn;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.inference.Collinearity;
import io.github.indexfit.internal.inference.ColumnTests;
import io.github.indexfit.internal.inference.Covariance;
import io.github.indexfit.internal.inference.Reliability;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.search.Supports;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.FreeParameters;
import io.github.indexfit.internal.solve.GaussNewton;
import io.github.indexfit.internal.solve.Layout;
import io.github.indexfit.internal.solve.Quadratic;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.spec.Names;
import io.github.indexfit.internal.spec.Option;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The uncertainty of a fit.
 *
 * @param covariance null if the fit has no standard errors; likewise {@code unshrunken}
 * @param plain where the coefficients come from; null if that is the fit itself
 * @param degrees the most degrees of freedom that an error has: the residual ones, or one less than the groups
 * @param pValues each column's test; empty if there are none
 * @param notes why there are no errors, if that needs saying
 */
record FitErrors(
        Reliability reliability,
        @Nullable Covariance covariance,
        @Nullable Covariance unshrunken,
        @Nullable PlainLine plain,
        double effectiveParameters,
        double degrees,
        double[] pValues,
        List<String> notes) {
    /** Above this many parameters, standard errors would cost far more than the fit. */
    private static final int MOST_PARAMETERS = 2500;

    static FitErrors none(Reliability reliability, double effectiveParameters, String... notes) {
        return new FitErrors(
                reliability, null, null, null, effectiveParameters, Double.NaN, new double[0], List.of(notes));
    }

    private static FitErrors none(Measurement measurement, boolean[] collinear, Fit fit, String... notes) {
        return none(measurement.reliability(new int[0], collinear), fit.effectiveParameters(), notes);
    }

    /** Takes two passes, or three if the solution lacks its quadratic model. */
    static FitErrors of(
            Preparation prepared, Measurement measurement, GaussNewton.Solution solution, List<String> outputs) {
        Fit fit = solution.fit();
        boolean[] collinear = collinear(prepared, fit);
        if (fit.model().mostIndices() > 1 || !fit.model().members().isEmpty()) {
            // Their weights are not identified. The summary says that there are no errors.
            return none(measurement, collinear, fit);
        }
        if (measurement.separates() || !hasRowsFor(fit, prepared.survey().rows())) {
            return none(measurement, collinear, fit);
        }
        List<String> separated = measurement.separatedClasses(outputs);
        if (!separated.isEmpty()) {
            // Such a class has residuals near 0, which a sandwich would take for certainty.
            return none(
                    measurement,
                    collinear,
                    fit,
                    "These classes are perfectly separated from the rest: " + Names.list(separated)
                            + ". Only shrinkage bounds their odds, so there are no standard errors or tests. "
                            + "Leave out their rows to test the other classes.");
        }
        if (size(fit) > MOST_PARAMETERS) {
            return none(
                    measurement,
                    collinear,
                    fit,
                    "Standard errors and tests are not computed for a model with over " + MOST_PARAMETERS
                            + " parameters. Try --sparse.");
        }
        Rows rows = prepared.standardised();
        Quadratic quadratic = solution.quadratic();
        Covariance covariance = Covariance.of(
                rows,
                fit,
                quadratic != null ? quadratic : Quadratic.around(rows, fit, FreeParameters.ALL),
                !any(collinear));
        if (covariance.clusters() == 1) {
            return none(
                    measurement,
                    collinear,
                    fit,
                    "All rows are in one group, so there are no standard errors. Check --group.");
        }
        Fit line = testedLine(prepared, fit);
        Reliability reliability = measurement.reliability(Supports.union(line == null ? fit : line, 0), collinear);
        // A smooth prior is what makes single cells estimable, so their errors and tests keep it.
        boolean smooth = fit.columns().grid() != null;
        Covariance unshrunken = smooth ? covariance : covariance.unshrunken();
        double parameters = covariance.effectiveParameters();
        double degrees = covariance.clusters() > 0
                ? covariance.clusters() - 1
                : fit.loss().spareRows((double) prepared.survey().rows(), parameters);
        Sample sample = prepared.problem().all();
        Covariance tested = line == null
                ? unshrunken
                : Covariance.of(sample, line, Quadratic.around(sample, line, FreeParameters.ALL), true)
                        .unshrunken();
        double[] pValues = ColumnTests.pValues(
                tested, prepared.coding(), reliability, fit.loss().designEffect(), degrees);
        return new FitErrors(
                reliability,
                covariance,
                unshrunken,
                smooth ? null : PlainLine.of(prepared, fit, unshrunken),
                parameters,
                degrees,
                afterSelection(prepared, fit, pValues),
                List.of());
    }

    private static int size(Fit fit) {
        return new Layout(fit.model(), FreeParameters.ALL).size();
    }

    private static boolean hasRowsFor(Fit fit, long rows) {
        double weights = fit.columns().grid() == null ? fit.weightCount() : 0;
        return fit.loss().spareRows((double) rows, Math.max(weights, fit.effectiveParameters())) > 2;
    }

    /** A model that found no index has no weights to test, so a line's are tested instead. */
    private static @Nullable Fit testedLine(Preparation prepared, Fit fit) {
        Problem problem = prepared.problem();
        int features = problem.indexFeatures().length * fit.loss().predictors();
        boolean empty = fit.weightCount()
                == problem.linearFeatures().length * fit.loss().predictors();
        boolean affordable = features > 0
                && features + fit.weightCount()
                        < Math.min(MOST_PARAMETERS, problem.all().size() / 2);
        Fit line = empty && affordable && !problem.options().is(Option.SPARSE) ? prepared.line(problem.all()) : null;
        return line != null && line.weightCount() == features + fit.weightCount() ? line : null;
    }

    /** A column that the fit selected had as many chances as there are columns, so Bonferroni's factor applies. */
    private static double[] afterSelection(Preparation prepared, Fit fit, double[] pValues) {
        Problem problem = prepared.problem();
        int[] offered = problem.indexFeatures();
        boolean selected =
                (problem.options().is(Option.SPARSE) || problem.options().kind() == ModelKind.NETWORK)
                        && problem.options().mask() == null
                        && fit.terms().stream()
                                .mapToLong(term -> Arrays.stream(term.support())
                                        .filter(k -> Arrays.binarySearch(offered, k) >= 0)
                                        .count())
                                .anyMatch(kept -> kept > 0 && kept < offered.length);
        double[] adjusted = pValues.clone();
        for (int c = 0; c < adjusted.length && selected; c++) {
            if (Arrays.stream(prepared.coding().columns().get(c).features())
                    .anyMatch(k -> Arrays.binarySearch(offered, k) >= 0)) {
                adjusted[c] = Math.min(1, pValues[c] * pValues.length);
            }
        }
        return adjusted;
    }

    /** A category's levels always add up to 1, so the commonest is left out if the fit uses all. */
    private static boolean[] collinear(Preparation prepared, Fit fit) {
        BitSet used = new BitSet();
        Arrays.stream(Supports.union(fit, 0)).forEach(used::set);
        double[] shares = prepared.units().centre();
        for (CodedColumn column : prepared.coding().columns()) {
            int[] levels =
                    Arrays.stream(column.features()).filter(k -> shares[k] > 0).toArray();
            if (column.isCategory()
                    && levels.length > 1
                    && Arrays.stream(levels).allMatch(used::get)) {
                used.clear(levels[
                        Dense.largest(
                                Arrays.stream(levels)
                                        .mapToDouble(k -> shares[k])
                                        .toArray(),
                                1)[0]]);
            }
        }
        int[] features = used.stream().toArray();
        if (features.length > MOST_PARAMETERS || fit.columns().grid() != null) {
            return new boolean[shares.length];
        }
        boolean[] collinear = Collinearity.among(prepared.problem().all(), features);
        // Rare levels can coincide on a sample alone.
        return prepared.subsampled() && any(collinear)
                ? Collinearity.among(prepared.standardised(), features)
                : collinear;
    }

    private static boolean any(boolean[] flags) {
        return !Arrays.equals(flags, new boolean[flags.length]);
    }
}
