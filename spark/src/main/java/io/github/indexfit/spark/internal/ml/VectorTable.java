package io.github.indexfit.spark.internal.ml;

import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.FeatureRow;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.data.Trials;
import io.github.indexfit.spark.internal.rows.InterruptibleJobs;
import io.github.indexfit.spark.internal.rows.NumericRow;
import io.github.indexfit.spark.internal.rows.PackingOptions;
import io.github.indexfit.spark.internal.rows.SparkRows;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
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
        String features,
        String label,
        String weight,
        String offset,
        String group,
        String counts,
        String trials,
        List<String> otherLabels,
        String missing) {
    private static final int FIRST_OTHER_LABEL = 6;

    public SparkRows cache(Dataset<?> table) {
        List<org.apache.spark.sql.Column> columns = new ArrayList<>(List.of(
                FrameColumns.named(features),
                FrameColumns.numbers(label, Double.NaN),
                FrameColumns.numbers(trials.isEmpty() ? weight : trials, 1),
                FrameColumns.numbers(offset, 0),
                group.isEmpty() ? functions.lit(0L) : groupKey(table.schema().apply(group)),
                FrameColumns.numbers(counts, 1)));
        otherLabels.forEach(other -> columns.add(FrameColumns.numbers(other, Double.NaN)));
        Dataset<Row> chosen = table.select(columns.toArray(org.apache.spark.sql.Column[]::new));
        Schema named = schema(FrameColumns.featureNames(table.schema().apply(features)).stream()
                .map(Column::number)
                .toList());
        Trials coding = trials(table);
        // Planning a query that has a shuffle already runs jobs.
        JavaRDD<Row> rows = InterruptibleJobs.run(table.sparkSession().sparkContext(), chosen::javaRDD);
        return SparkRows.cache(
                rows, new PackingOptions(row -> decode(row, coding), named.withTrials(coding), missing, 1));
    }

    private boolean hasFractions(Dataset<?> table) {
        var labels = FrameColumns.numbers(label, Double.NaN);
        return !InterruptibleJobs.run(
                table.sparkSession().sparkContext(), table.filter(labels.mod(1).between(Double.MIN_VALUE, 1))::isEmpty);
    }

    /** Features take the names that their vectors carry, or else x1, x2, … */
    public Schema schema(Dataset<?> table, int width) {
        List<String> names = FrameColumns.featureNames(table.schema().apply(features));
        return schema(
                        names.size() == width
                                ? names.stream().map(Column::number).toList()
                                : Schema.numbered(width).columns())
                .withTrials(trials(table));
    }

    private @Nullable Trials trials(Dataset<?> table) {
        return trials.isEmpty() ? null : new Trials(trials, hasFractions(table));
    }

    private Schema schema(List<Column> columns) {
        return new Schema(
                columns,
                Column.number(label),
                orNull(weight),
                orNull(offset),
                orNull(group),
                orNull(counts),
                null,
                otherLabels.stream().map(Column::number).toList());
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

    private static NumericRow decode(Row row, @Nullable Trials trials) {
        double label = FrameColumns.number(row, 1);
        double weight = FrameColumns.number(row, 2);
        return new NumericRow(
                row.isNullAt(0) ? null : features(row.getAs(0)),
                trials == null ? label : trials.proportion(label, weight),
                weight,
                FrameColumns.number(row, 5),
                FrameColumns.number(row, 3),
                row.isNullAt(4) ? null : row.getLong(4),
                IntStream.range(FIRST_OTHER_LABEL, row.size())
                        .mapToDouble(k -> FrameColumns.number(row, k))
                        .toArray());
    }

    private static @Nullable String orNull(String name) {
        return name.isEmpty() ? null : name;
    }
}
