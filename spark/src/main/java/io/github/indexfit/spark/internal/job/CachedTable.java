package io.github.indexfit.spark.internal.job;

import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.io.internal.cells.Cells;
import io.github.indexfit.io.internal.cells.Decimal;
import io.github.indexfit.io.internal.cells.Header;
import io.github.indexfit.io.internal.cells.Limits;
import io.github.indexfit.io.internal.table.Frequency;
import io.github.indexfit.io.internal.table.ReadOption;
import io.github.indexfit.io.internal.table.ReadOptions;
import io.github.indexfit.io.internal.table.SplitTable;
import io.github.indexfit.spark.internal.rows.NumericRow;
import io.github.indexfit.spark.internal.rows.PackingOptions;
import io.github.indexfit.spark.internal.rows.SparkRows;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * A table from files, with its columns understood as the command line understands them, and its rows cached.
 *
 * @param notes what was detected, dropped or left out, in words for the user
 */
record CachedTable(Schema schema, SparkRows rows, List<String> notes, boolean imputes) implements AutoCloseable {

    static CachedTable read(SparkSession spark, String path, ReadOptions options) {
        SourceFiles source = SourceFiles.open(spark, path, options);
        List<Row> first = source.table().takeAsList(SchemaRows.HEAD_ROWS);
        Flattening layout = Flattening.of(source.columns(), first);
        Limits.checkColumns(path, layout.width());
        Header header = new Header(
                path,
                "row",
                false,
                layout.names(),
                Collections.nCopies(layout.width(), source.decimal()),
                layout.spread(source.types()));
        JavaRDD<Row> present = source.table().javaRDD();
        Frequency frequency = SplitTable.frequency(header, options);
        if (frequency != null) {
            Decimal decimal = source.decimal();
            present = present.filter(row -> !frequency.isAbsent(cells(row, layout, decimal), 0));
            List<Row> kept = present.take(SchemaRows.HEAD_ROWS);
            // If no row is present, the reader says so.
            first = kept.isEmpty() ? first : kept;
        }
        RowCells head = RowCells.of(
                first.stream().map(layout::values).toList(), layout.width(), source.decimal(), source.firstLine());
        int[] unsettled = SplitTable.unsettled(header, head, options);
        boolean more = unsettled.length > 0 && first.size() == SchemaRows.HEAD_ROWS;
        Iterable<RowCells> shown =
                more ? SchemaRows.of(present, layout, source.decimal(), unsettled, head) : List.of(head);
        List<String> notes = new ArrayList<>();
        SplitTable table = SplitTable.of(header, shown, options, notes);
        BiFunction<SplitTable, String, SparkRows> cache = (plan, policy) -> SparkRows.cacheEvenIfEmpty(
                source.table().javaRDD(),
                new PackingOptions(
                        new Decoding(plan, layout, source.decimal()), plan.schema(), policy, source.firstLine()));
        boolean byDefault = options.get(ReadOption.MISSING) == null;
        String missing = Objects.requireNonNullElse(options.get(ReadOption.MISSING), "drop");
        SparkRows rows = cache.apply(table, missing);
        if (byDefault
                && rows.dropped().leavesTooFew(table.schema().featureNames().size())) {
            notes.add(rows.dropped().whyImputed());
            rows.close();
            missing = "impute";
            rows = cache.apply(table, missing);
        }
        notes.addAll(rows.nonEmpty().notes());
        if (byDefault) {
            rows.dropped().warn(notes);
        }
        List<Column> columns = table.schema().columns();
        if (!rows.notes().isEmpty() && columns.stream().anyMatch(column -> column.kind() == Column.Kind.CATEGORY)) {
            // A level that occurs only in dropped rows gets no weight, and would be predicted as the reference level.
            List<Column> used = UsedLevels.of(rows, columns);
            if (!used.equals(columns)) {
                notes.add("Left out the levels that only dropped rows have.");
                rows.close();
                table = table.narrowed(used);
                rows = cache.apply(table, missing).nonEmpty();
            }
        }
        return new CachedTable(table.schema(), rows, notes, missing.equals("impute"));
    }

    private static Cells cells(Row row, Flattening layout, Decimal decimal) {
        return RowCells.of(Collections.singletonList(layout.values(row)), layout.width(), decimal, 0);
    }

    @Override
    public void close() {
        rows.close();
    }

    /** Each task has its own copy, and builds its own encoder. */
    private static final class Decoding implements NumericRow.Decoder {
        private static final long serialVersionUID = 1L;

        private final SplitTable table;
        private final Flattening layout;
        private final Decimal decimal;
        private transient @Nullable Function<Cells, SplitTable.Encoded> encoder;

        Decoding(SplitTable table, Flattening layout, Decimal decimal) {
            this.table = table;
            this.layout = layout;
            this.decimal = decimal;
        }

        @Override
        public NumericRow decode(Row row) {
            encoder = encoder == null ? table.encoder() : encoder;
            SplitTable.Encoded encoded = encoder.apply(cells(row, layout, decimal));
            return new NumericRow(
                    encoded.features(),
                    encoded.label(),
                    encoded.weight(),
                    encoded.count(),
                    encoded.offset(),
                    encoded.group(),
                    encoded.otherLabels());
        }
    }
}
