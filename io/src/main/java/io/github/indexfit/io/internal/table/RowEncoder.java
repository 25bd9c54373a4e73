package io.github.indexfit.io.internal.table;

import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.TableBuilder;
import io.github.indexfit.internal.spec.Names;
import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.cells.Cells;
import io.github.indexfit.io.internal.cells.Header;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Turns one row's cells into features: a number for each numeric column, and indicators for each categorical one. */
final class RowEncoder {
    private static final int LEVELS_NAMED = 5;

    final CellReader[] readers;

    /** The latest row's features. A gap is NaN. */
    final double[] features;

    /** For each categorical column, the position of the latest row's level; −1 if it has none. */
    final int[] levels;

    /** The first of the readers that met a gap in the latest row; −1 if none did. Likewise for an unseen level. */
    int gap;

    int unseen;

    private final int columns;
    private final int[] positions;
    private final boolean numeric;
    private final Map<Integer, Unseen> strangers = new TreeMap<>();

    /** The rows in which one column had a level that the schema lacks, and the first few such levels. */
    private static final class Unseen {
        long rows;
        final Set<String> levels = new LinkedHashSet<>();
    }

    RowEncoder(Header header, ColumnPositions plan, String remedy) {
        columns = header.columns();
        positions = plan.features();
        readers = new CellReader[positions.length];
        boolean allNumbers = true;
        for (int k = 0; k < readers.length; k++) {
            readers[k] =
                    new CellReader(header, positions[k], plan.schema().columns().get(k), remedy);
            allNumbers &= readers[k].column.kind() == Column.Kind.NUMBER;
        }
        numeric = allNumbers;
        features = new double[TableBuilder.width(plan.schema())];
        levels = new int[readers.length];
    }

    boolean isNumeric() {
        return numeric;
    }

    void encode(Cells cells, int row) {
        gap = -1;
        unseen = -1;
        if (numeric && gather(cells.numbers(), row * columns, positions, features, 0)) {
            return;
        }
        int at = 0;
        for (int k = 0; k < readers.length; k++) {
            double value = readers[k].read(cells, row);
            gap = gap < 0 && Double.isNaN(value) ? k : gap;
            if (readers[k].column.kind() != Column.Kind.CATEGORY) {
                features[at++] = value;
                continue;
            }
            int indicators = readers[k].column.levels().size() - 1;
            Arrays.fill(features, at, at + indicators, Double.isNaN(value) ? value : 0);
            levels[k] = Double.isNaN(value) ? -1 : (int) value;
            if (value >= 1) {
                features[at + levels[k] - 1] = 1;
            }
            unseen = unseen < 0 && value == CellReader.UNSEEN ? k : unseen;
            at += indicators;
        }
    }

    /** Copies the numbers at some positions of a row, and returns whether all are finite. */
    static boolean gather(double[] numbers, int from, int[] positions, double[] into, int to) {
        for (int k = 0; k < positions.length; k++) {
            double value = numbers[from + positions[k]];
            if (!(Math.abs(value) <= Double.MAX_VALUE)) {
                return false;
            }
            into[to + k] = value;
        }
        return true;
    }

    /** Counts the latest row's unseen levels, for {@link #describeUnseen}. */
    void countUnseen(Cells cells, int row) {
        for (int k = unseen; k < readers.length; k++) {
            if (levels[k] < 0 && !CellWords.isGap(cells.text(row, positions[k]))) {
                Unseen tally = strangers.computeIfAbsent(k, key -> new Unseen());
                tally.rows++;
                if (tally.levels.size() <= LEVELS_NAMED) {
                    tally.levels.add(CellWords.quote(cells.text(row, positions[k])));
                }
            }
        }
    }

    /** Gives each of the latest row's unseen levels its column's entries of {@code values}. */
    void replaceUnseen(double[] values) {
        int at = 0;
        for (int k = 0; k < readers.length; k++) {
            Column column = readers[k].column;
            int width = column.kind() == Column.Kind.CATEGORY ? column.levels().size() - 1 : 1;
            if (levels[k] < 0 && !Double.isNaN(features[at])) {
                System.arraycopy(values, at, features, at, width);
            }
            at += width;
        }
        unseen = -1;
    }

    /** A note for each column with unseen levels, which begins with the given words. */
    void describeUnseen(String outcome, List<String> notes) {
        for (Map.Entry<Integer, Unseen> entry : strangers.entrySet()) {
            List<String> named = new ArrayList<>(entry.getValue().levels);
            if (named.size() > LEVELS_NAMED) {
                named.set(LEVELS_NAMED, "and more");
            }
            notes.add(outcome + " " + CellWords.count(entry.getValue().rows, "row") + " where "
                    + CellWords.quote(readers[entry.getKey()].column.name()) + " has a level that the fit did not see: "
                    + String.join(", ", named) + ".");
        }
    }

    /** Such as: 2 in "dose", 1 in "y". Empty if there is no gap. */
    static String describeGaps(List<CellReader> readers) {
        List<String> counts = new ArrayList<>();
        for (CellReader reader : readers) {
            if (reader.gaps > 0) {
                counts.add(reader.gaps + " in " + CellWords.quote(reader.column.name()));
            }
        }
        return Names.list(counts);
    }
}
