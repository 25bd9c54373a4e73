package io.github.indexfit.internal.model;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a fit says about its columns. A model of file format 1 has {@link #NONE}. NaN stands for an undefined figure.
 *
 * @param effects in the response's units and the order of the columns: one for a number, and one for each level of a
 *     category but its reference
 * @param gapEffects for each number that has a gap indicator: a gap, against the column's mean
 * @param coefficients on the scale of η: "(intercept)" first if the whole model is straight, and then the changes of
 *     every column that enters straight terms alone
 * @param columns in the table's order
 * @param featureMeans the mean of each of the table's features where it is present, and so each level's share
 * @param dispersion Pearson's estimate of φ in Var y = φ V(μ)
 * @param straightLinkPValue of the test of a learned link against a straight one
 * @param subspace null in a model of file format 1
 * @param parameters null if no standard errors were computed
 */
public record Inference(
        Contrasts effects,
        List<Contrast> gapEffects,
        Contrasts coefficients,
        List<ColumnSummary> columns,
        double[] featureMeans,
        double logLikelihood,
        double effectiveParameters,
        double aic,
        double dispersion,
        double straightLinkPValue,
        @Nullable SubspaceSummary subspace,
        @Nullable ParameterCovariance parameters)
        implements Serializable {
    public static final String INTERCEPT = "(intercept)";

    public static final Inference NONE = new Inference(
            Contrasts.NONE,
            List.of(),
            Contrasts.NONE,
            List.of(),
            new double[0],
            Double.NaN,
            Double.NaN,
            Double.NaN,
            Double.NaN,
            Double.NaN,
            null,
            null);
}
