package io.github.indexfit.internal.model;

import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.Schema;
import java.io.Serializable;
import java.util.List;

/**
 * The mean outer product of the prediction's gradients, with the response and the numeric columns in standard deviations.
 *
 * @param eigenvalues the leading ones, largest first
 * @param vectors a unit vector for each of the first few that are not 0, with an entry for each numeric column
 * @param dimension how many eigenvalues exceed {@link #LEAST_SHARE} of the sum of all
 */
public record SubspaceSummary(double[] eigenvalues, List<double[]> vectors, int dimension) implements Serializable {
    public static final double LEAST_SHARE = 0.01;

    /** The columns that the vectors' entries stand for. */
    public static List<String> columns(Schema schema) {
        return schema.columns().stream()
                .filter(column -> column.kind() != Column.Kind.CATEGORY)
                .map(Column::name)
                .toList();
    }
}
