package io.github.indexfit.io.internal.table;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.FeatureRow;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.data.Trials;
import io.github.indexfit.io.internal.cells.CellSource;
import io.github.indexfit.io.internal.cells.Cells;
import io.github.indexfit.io.internal.cells.ColumnType;
import io.github.indexfit.io.internal.cells.Decimal;
import io.github.indexfit.io.internal.cells.Header;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The reader's rules for columns, for a table whose rows are read in pieces on other machines. The schema is worked out
 * from a few rows that show every level, and then each piece is encoded by itself.
 */
public final class SplitTable implements Serializable {
    private static final long serialVersionUID = 1L;

    private final List<String> given;
    private final List<Decimal> decimals;
    private final List<ColumnType> types;
    private final Schema schema;
    private final int[] positions;
    /** The positions of the target, weights, offset, group and counts. */
    private final int[] others;

    private final int[] otherTargets;

    /** One row as numbers, with NaN or null for a gap. The features are overwritten by the next row's. Nothing
     * else is read of a row of weight or count 0. */
    public record Encoded(
            FeatureRow features,
            double label,
            double weight,
            double count,
            double offset,
            @Nullable Long group,
            double[] otherLabels) {}

    private SplitTable(Header header, ColumnPositions plan) {
        given = header.given();
        decimals = header.decimals();
        types = header.types();
        schema = plan.schema();
        positions = plan.features();
        otherTargets = plan.otherTargets();
        others = new int[] {plan.target(), plan.weights(), plan.offset(), plan.group(), plan.counts()};
    }

    /** Tells which rows have a weight or a count of 0; null if none can. */
    public static @Nullable Frequency frequency(Header header, ReadOptions options) {
        Roles roles = new Roles(header, options);
        return Math.max(roles.weighing(), roles.counts) < 0
                ? null
                : new Frequency(header, roles.weighing(), roles.counts);
    }

    /** The columns whose every value is needed for the schema, since the first rows do not settle them. */
    public static int[] unsettled(Header header, Cells head, ReadOptions options) {
        Roles roles = new Roles(header, options);
        SchemaInference inference =
                new SchemaInference(new CellsInMemory(header, List.of(head)), roles, options, new ArrayList<>());
        return IntStream.range(0, header.columns())
                .filter(column -> inference.isOpenAfter(head, column))
                .toArray();
    }

    /** Works out the schema from rows that hold every value of the {@link #unsettled} columns, and adds to the notes. */
    public static SplitTable of(
            Header header, Iterable<? extends Cells> schemaRows, ReadOptions options, List<String> notes) {
        Roles roles = new Roles(header, options);
        notes.addAll(roles.notes);
        try {
            return new SplitTable(
                    header, new SchemaInference(new CellsInMemory(header, schemaRows), roles, options, notes).plan());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Schema schema() {
        return schema;
    }

    /** The same table with fewer levels in some of its feature columns. One with fewer than two is left out. */
    public SplitTable narrowed(List<Column> columns) {
        int[] kept = IntStream.range(0, positions.length)
                .filter(k -> !columns.get(k).featureNames().isEmpty())
                .toArray();
        Schema narrower =
                schema.withColumns(Arrays.stream(kept).mapToObj(columns::get).toList());
        return new SplitTable(
                header(),
                plan(narrower, Arrays.stream(kept).map(k -> positions[k]).toArray()));
    }

    /** Encodes the first row of some cells. It serves one thread, and its errors name the column but not the row. */
    public Function<Cells, Encoded> encoder() {
        Header header = header();
        RowEncoder features = new RowEncoder(header, plan(schema, positions), TrainingReader.REMEDY);
        CellReader target = new CellReader(header, others[0], schema.target(), "");
        ToDoubleFunction<Cells> weight = numbers(header, others[1], 1);
        ToDoubleFunction<Cells> offset = numbers(header, others[2], 0);
        ToDoubleFunction<Cells> count = numbers(header, others[4], 1);
        CellReader groups = others[3] < 0 ? null : CellReader.ofRole(header, others[3], schema.target());
        Frequency frequency = new Frequency(header, others[1], others[4]);
        List<CellReader> further = plan(schema, positions).otherTargetReaders(header);
        long[] rows = {0};
        return cells -> {
            if (frequency.isAbsent(cells, 0)) {
                return new Encoded(FeatureRow.zeros(features.width), 0, 0, 0, 0, null, new double[0]);
            }
            try {
                features.encode(cells, 0);
                double label = target.read(cells, 0);
                target.refuseMixedPercentages(++rows[0]);
                for (CellReader reader : features.readers) {
                    reader.refuseMixedPercentages(rows[0]);
                }
                double rowWeight = weight.applyAsDouble(cells);
                Trials trials = schema.trials();
                Encoded row = new Encoded(
                        features.row(),
                        trials == null ? label : trials.proportion(label, rowWeight),
                        rowWeight,
                        count.applyAsDouble(cells),
                        offset.applyAsDouble(cells),
                        group(groups, cells),
                        further.stream()
                                .mapToDouble(reader -> reader.read(cells, 0))
                                .toArray());
                boolean whole = features.gap < 0
                        && !Double.isNaN(label
                                + row.weight()
                                + row.count()
                                + row.offset()
                                + Arrays.stream(row.otherLabels()).sum())
                        && (others[3] < 0 || row.group() != null);
                if (features.unseen >= 0 && whole) {
                    throw features.readers[features.unseen].error(0, "this level is new. Did the table change?");
                }
                return row;
            } catch (InvalidInputException e) {
                String message = String.valueOf(e.getMessage());
                throw new InvalidInputException(message.substring(Math.max(0, message.indexOf("column "))));
            }
        };
    }

    private ToDoubleFunction<Cells> numbers(Header header, int position, double otherwise) {
        if (position < 0) {
            return cells -> otherwise;
        }
        CellReader reader = CellReader.ofRole(header, position, schema.target());
        return cells -> reader.read(cells, 0);
    }

    private static @Nullable Long group(@Nullable CellReader groups, Cells cells) {
        String key = groups == null ? "" : groups.group(cells, 0);
        return key.isEmpty() ? null : LabelledRows.hash(key);
    }

    private Header header() {
        return new Header("", "row", false, given, decimals, types);
    }

    private ColumnPositions plan(Schema columns, int[] features) {
        return new ColumnPositions(
                columns, features, others[0], others[1], others[2], others[3], others[4], otherTargets);
    }

    private record CellsInMemory(Header header, Iterable<? extends Cells> pieces) implements CellSource {
        @Override
        public void scan(boolean[] wanted, Cells.Visitor visitor) {
            for (Cells cells : pieces) {
                if (!visitor.visit(cells)) {
                    return;
                }
            }
        }
    }
}
