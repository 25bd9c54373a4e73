package io.github.indexfit.spark.internal.ml;

import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.FeatureRow;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.spark.internal.rows.InterruptibleJobs;
import io.github.indexfit.spark.internal.rows.NumericRow;
import io.github.indexfit.spark.internal.rows.PackingOptions;
import io.github.indexfit.spark.internal.rows.SparkRows;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.ml.linalg.SparseVector;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a data frame that a fit reads. An empty name stands for a role that no column has.
 *
 * @param missing refuse, drop or impute
 */
public record VectorTable(
        String features, String label, String weight, String offset, String group, String counts, String missing) {

    public SparkRows cache(Dataset<?> table) {
        Dataset<Row> chosen = table.select(
                FrameColumns.named(features),
                FrameColumns.numbers(label, Double.NaN),
                FrameColumns.numbers(weight, 1),
                FrameColumns.numbers(offset, 0),
                group.isEmpty() ? functions.lit(0L) : groupKey(table.schema().apply(group)),
                FrameColumns.numbers(counts, 1));
        Schema named = schema(FrameColumns.featureNames(table.schema().apply(features)).stream()
                .map(Column::number)
                .toList());
        // Planning a query that has a shuffle already runs jobs.
        JavaRDD<Row> rows = InterruptibleJobs.run(table.sparkSession().sparkContext(), chosen::javaRDD);
        return SparkRows.cache(rows, new PackingOptions(VectorTable::decode, named, missing, 1));
    }

    /** Features take the names that their vectors carry, or else x1, x2, … */
    public Schema schema(Dataset<?> table, int width) {
        List<String> names = FrameColumns.featureNames(table.schema().apply(features));
        return schema(
                names.size() == width
                        ? names.stream().map(Column::number).toList()
                        : Schema.numbered(width).columns());
    }

    private Schema schema(List<Column> columns) {
        return new Schema(columns, Column.number(label), orNull(weight), orNull(offset), orNull(group), orNull(counts));
    }

    /** Whole numbers are their own keys, as in {@code Samples.withGroups}; anything else is hashed. */
    private static org.apache.spark.sql.Column groupKey(StructField field) {
        var values = FrameColumns.named(field.name());
        return List.of(DataTypes.IntegerType, DataTypes.LongType).contains(field.dataType())
                ? values.cast(DataTypes.LongType)
                : functions.when(values.isNotNull(), functions.xxhash64(values));
    }

    /** A sparse vector is not expanded. */
    static FeatureRow features(Vector vector) {
        return vector instanceof SparseVector sparse
                ? new FeatureRow(sparse.size(), sparse.indices(), sparse.values(), sparse.indices().length)
                : FeatureRow.whole(vector.toArray());
    }

    private static NumericRow decode(Row row) {
        return new NumericRow(
                row.isNullAt(0) ? null : features(row.getAs(0)),
                FrameColumns.number(row, 1),
                FrameColumns.number(row, 2),
                FrameColumns.number(row, 5),
                FrameColumns.number(row, 3),
                row.isNullAt(4) ? null : row.getLong(4));
    }

    private static @Nullable String orNull(String name) {
        return name.isEmpty() ? null : name;
    }
}
