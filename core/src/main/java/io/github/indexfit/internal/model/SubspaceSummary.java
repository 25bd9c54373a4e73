package io.github.indexfit.internal.model;

import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.Schema;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The mean outer product of the prediction's gradients, with the response and the numeric columns in standard deviations.
 *
 * @param eigenvalues the leading ones, largest first
 * @param vectors a unit vector for each of the first few that are not 0, with an entry for each numeric column
 * @param dimension how many eigenvalues exceed {@link #LEAST_SHARE} of the sum of all
 * @param stability null if no model was fitted on fewer rows
 */
public record SubspaceSummary(
        double[] eigenvalues,
        List<double[]> vectors,
        int dimension,
        @Nullable Stability stability) implements Serializable {
    public static final double LEAST_SHARE = 0.01;

    /**
     * How the subspace varies over replicates of the fit. Each array has an entry for each vector.
     *
     * @param lower the 5% quantile of its eigenvalue; likewise the 95% one
     * @param distances the mean sine of the largest angle between the span of the vectors up to it and a replicate's
     * @param sameDimension the share of replicates that have this dimension
     */
    public record Stability(double[] lower, double[] upper, double[] distances, double sameDimension)
            implements Serializable {}

    /** Constantine and Diaz's scores Σ λ v², over the vectors within the dimension, for each of this many columns. */
    public double[] activityScores(int columns) {
        double[] scores = new double[columns];
        for (int m = 0; m < Math.min(dimension, vectors.size()); m++) {
            for (int k = 0; k < columns; k++) {
                scores[k] += eigenvalues[m] * vectors.get(m)[k] * vectors.get(m)[k];
            }
        }
        return scores;
    }

    /** How many of these eigenvalues count, if all of them add up to {@code trace}. */
    public static int dimension(double[] eigenvalues, double trace) {
        return (int) Arrays.stream(eigenvalues)
                .filter(value -> value > LEAST_SHARE * trace)
                .count();
    }

    /** The columns that the vectors' entries stand for. */
    public static List<String> columns(Schema schema) {
        return schema.columns().stream()
                .filter(column -> column.kind() != Column.Kind.CATEGORY)
                .map(Column::name)
                .toList();
    }
}
