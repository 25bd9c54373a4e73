package io.github.indexfit.io.internal.table;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.data.Table;
import io.github.indexfit.internal.data.TableBuilder;
import io.github.indexfit.internal.lag.LaggedTable;
import io.github.indexfit.internal.lag.Lags;
import io.github.indexfit.io.internal.cells.CellSource;
import io.github.indexfit.io.internal.cells.Header;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a table from a path, or from standard input when the source is "-". */
public final class Tables {
    static final String SAVED_REMEDY = " (the model takes this column as numbers)";

    private Tables() {}

    /** Labelled rows, with the roles and kinds of columns worked out from the file and the options. */
    public static Table read(String source, ReadOptions options) {
        return read(TableSource.of(source), options);
    }

    /** Runs a task in which the name in a table's header, given as a source, stands for that table. */
    public static void lend(CellSource table, Runnable task) {
        TableSource.lend(table, task);
    }

    /** The same for a file, even one that is named "-". */
    public static Table read(Path file, ReadOptions options) {
        return read(new TableSource(file), options);
    }

    private static Table read(TableSource source, ReadOptions options) {
        try (source) {
            return new TrainingReader(source.open(options, List.of(), true), options).table();
        } catch (IOException e) {
            throw source.failure(e);
        } catch (OutOfMemoryError e) {
            throw source.outOfMemory();
        }
    }

    /** Labelled rows under a saved model's schema. Columns are matched by name. */
    public static Table read(String source, Schema schema, boolean imputes, ReadOptions options) {
        if (schema.hasLags()) {
            Lags lags = new Lags(schema);
            try (Table series = read(source, lags.series(), imputes, options)) {
                return LaggedTable.of(series, lags);
            }
        }
        TableSource file = TableSource.of(source);
        try (file) {
            CellSource cells = open(file, schema, options);
            Header header = cells.header();
            List<String> notes = new ArrayList<>();
            ColumnPositions plan = ColumnPositions.labelled(header, schema, options, notes);
            try (TableBuilder builder = new TableBuilder(plan.schema())) {
                LabelledRows rows = new LabelledRows(header, plan, options, imputes, SAVED_REMEDY, builder);
                rows.read(cells, notes);
                rows.finish(notes);
                notes.addAll(0, cells.notes());
                return new Table(plan.schema(), builder.build(), List.copyOf(notes), imputes);
            }
        } catch (IOException e) {
            throw file.failure(e);
        } catch (OutOfMemoryError e) {
            throw file.outOfMemory();
        }
    }

    /** {@link #stream(String, Schema, boolean, double[], List, ReadOptions, Consumer) Streams} with no average row. */
    public static List<String> stream(
            String source,
            Schema schema,
            boolean imputes,
            List<String> copy,
            ReadOptions options,
            Consumer<Batch> consumer) {
        return stream(source, schema, imputes, null, copy, options, consumer);
    }

    /**
     * Hands every row to the consumer, in order and one batch at a time, and returns notes for the user. There is
     * always a first batch, even if it is empty.
     *
     * @param averageRow each feature's mean over the fitted rows, which for a level is its share; null if not known
     */
    public static List<String> stream(
            String source,
            Schema schema,
            boolean imputes,
            double @Nullable [] averageRow,
            List<String> copy,
            ReadOptions options,
            Consumer<Batch> consumer) {
        boolean categories = schema.columns().stream().anyMatch(column -> column.kind() == Column.Kind.CATEGORY);
        if (options.averagesUnseen() && averageRow == null && categories) {
            throw new InvalidInputException("--unseen average: this model does not record the share of each level. "
                    + "Fit it again with this version, or leave out --unseen.");
        }
        TableSource file = TableSource.of(source);
        try (file) {
            CellSource cells = open(file, schema, options);
            Header header = cells.header();
            List<String> absent = new ArrayList<>();
            Lags lags = schema.hasLags() ? new Lags(schema) : null;
            LaggedBatches lagged = lags == null ? null : new LaggedBatches(lags, imputes, consumer);
            ColumnPositions plan = lags == null
                    ? ColumnPositions.unlabelled(header, schema, options)
                    : ColumnPositions.ofSeries(header, lags, options, absent);
            double[] average = lags == null || averageRow == null ? averageRow : lags.ofSeries(averageRow);
            boolean[] wanted = plan.wanted(header.columns());
            int[] copied = new int[copy.size()];
            for (int k = 0; k < copied.length; k++) {
                copied[k] = Roles.find(header, header.names(), copy.get(k), "--copy names no column:");
                wanted[copied[k]] = true;
            }
            UnlabelledRows rows = new UnlabelledRows(
                    header,
                    plan,
                    imputes,
                    options.averagesUnseen() ? average : null,
                    copied,
                    cells.mostRows(),
                    lagged == null ? consumer : lagged);
            cells.scan(wanted, rows);
            List<String> notes = new ArrayList<>(cells.notes());
            notes.addAll(absent);
            rows.finish(notes);
            if (lagged != null) {
                lagged.finish(notes);
            }
            return List.copyOf(notes);
        } catch (IOException e) {
            throw file.failure(e);
        } catch (OutOfMemoryError e) {
            throw file.outOfMemory();
        }
    }

    private static CellSource open(TableSource file, Schema schema, ReadOptions options) throws IOException {
        List<String> names = new ArrayList<>();
        for (Column column : (schema.hasLags() ? new Lags(schema).series() : schema).columns()) {
            names.add(column.name());
        }
        List<String> saved = schema.target().gapMarks();
        return file.open(
                saved == null || options.gapMarks() != null ? options : options.withGapMarks(saved), names, false);
    }
}
