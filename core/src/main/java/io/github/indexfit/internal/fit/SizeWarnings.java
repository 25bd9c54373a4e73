package io.github.indexfit.internal.fit;

import io.github.indexfit.internal.coding.CodedColumn;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.spec.Option;
import java.util.Arrays;
import java.util.List;

/** Whether the rows are enough for the model, in plain words. */
final class SizeWarnings {
    private SizeWarnings() {}

    /** At most one warning. */
    static List<String> about(Preparation prepared, Fit fit) {
        Problem problem = prepared.problem();
        long rows = prepared.survey().rows();
        List<CodedColumn> columns = prepared.coding().columns();
        int features =
                columns.stream().mapToInt(column -> features(column, problem)).sum();
        boolean selects = problem.options().is(Option.SPARSE)
                || problem.options().kind() == ModelKind.NETWORK
                || problem.options().has(Option.SHAPE);
        if (!fit.model().members().isEmpty()) {
            return List.of();
        }
        if (features >= rows && !selects) {
            boolean levels = columns.stream().anyMatch(column -> features(column, problem) > 1);
            return List.of("There are " + features + " features"
                    + (levels ? ", counting each level of a category but one," : "") + " and only " + rows
                    + " rows, so the weights come from shrinkage and have no standard errors. "
                    + "If only a few features matter, try --sparse.");
        }
        if (!problem.holdsOut() && problem.options().mask() == null) {
            return List.of("There are too few " + (rows < Threshold.LEAST_ROWS.count() ? "rows" : "groups")
                    + " to hold any out, so only a line was tried.");
        }
        double independent = rows / fit.loss().designEffect();
        double parameters = Math.max(fit.effectiveParameters() / fit.loss().predictors(), selects ? 0 : features);
        if (independent < Threshold.FEW_ROWS_PER_PARAMETER.get() * parameters) {
            return List.of("There are few rows (" + rows
                    + (fit.loss().designEffect() > 1.5
                            ? ", worth about " + Math.round(independent) + " independent ones"
                            : "")
                    + ") for a model of this size, so the weights are uncertain "
                    + "and a better fit may have been missed. Add rows" + (selects ? "." : ", or try --sparse."));
        }
        return List.of();
    }

    /** What a column gives an index, as a user counts it: one for a number, and one less than its levels for a category. */
    private static int features(CodedColumn column, Problem problem) {
        int coded = (int) Arrays.stream(column.features())
                .filter(feature -> Arrays.binarySearch(problem.indexFeatures(), feature) >= 0)
                .count();
        return coded > 1 ? coded - 1 : coded;
    }
}
