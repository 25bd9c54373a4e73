package io.github.indexfit.spark.internal.rows;

import io.github.indexfit.internal.data.FeatureRow;
import java.io.Serializable;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/**
 * One row of a table as numbers, with NaN for each gap.
 *
 * @param features null if the whole vector is missing
 * @param group null if it is missing, or if rows have no groups
 */
public record NumericRow(
        @Nullable FeatureRow features,
        double label,
        double weight,
        double count,
        double offset,
        @Nullable Long group,
        double[] otherLabels) {
    /** With one response. */
    public NumericRow(
            @Nullable FeatureRow features,
            double label,
            double weight,
            double count,
            double offset,
            @Nullable Long group) {
        this(features, label, weight, count, offset, group, new double[0]);
    }

    /** Reads a row on an executor. It throws {@code InvalidInputException} for one that it cannot read. */
    @FunctionalInterface
    public interface Decoder extends Serializable {
        NumericRow decode(Row row);
    }
}
