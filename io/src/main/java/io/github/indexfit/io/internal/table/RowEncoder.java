package io.github.indexfit.io.internal.table;

import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.FeatureRow;
import io.github.indexfit.internal.feature.FeatureColumns;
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
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns one row's cells into features: a number for each numeric column, and indicators for each categorical one. */
final class RowEncoder {
    private static final int LEVELS_NAMED = 5;
    private static final int GAP = -2;

    final CellReader[] readers;

    final int width;

    /** The latest row's number in each column, or 1 for a level. A gap is NaN. */
    private final double[] values;

    /** The feature that each of those goes to, and each column's first. */
    private final int[] features;

    private final int[] firsts;

    /** What stands in for the latest row's unseen levels; null if nothing does. */
    private double @Nullable [] average;

    /** For each categorical column, the position of the latest row's level; negative if it has none. */
    final int[] levels;

    /** The first of the readers that met a gap in the latest row; −1 if none did. Likewise for an unseen level. */
    int gap;

    int unseen;

    private final int columns;
    private final int[] positions;

    /** For each of the file's columns, the position of its reader, or −1. */
    private final int[] readerOf;

    /** The latest row, if its source listed the columns that are not 0. */
    private @Nullable FeatureRow sparse;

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
        readerOf = new int[columns];
        Arrays.fill(readerOf, -1);
        boolean allNumbers = true;
        for (int k = 0; k < readers.length; k++) {
            readerOf[positions[k]] = k;
            readers[k] =
                    new CellReader(header, positions[k], plan.schema().columns().get(k), remedy);
            allNumbers &= readers[k].takesNumbersAsTheyAre();
        }
        numeric = allNumbers;
        FeatureColumns layout = new FeatureColumns(plan.schema());
        width = layout.width();
        values = new double[readers.length];
        firsts = IntStream.rangeClosed(0, readers.length)
                .map(layout::firstFeature)
                .toArray();
        features = firsts.clone();
        levels = new int[readers.length];
    }

    boolean isNumeric() {
        return numeric;
    }

    void encode(Cells cells, int row) {
        gap = -1;
        unseen = -1;
        average = null;
        int[] listed = numeric ? cells.listed(row) : null;
        sparse = listed == null ? null : gatherListed(cells.numbers(), row * columns, listed);
        if (sparse != null) {
            return;
        }
        if (numeric && gather(cells.numbers(), row * columns, positions, values, 0)) {
            return;
        }
        for (int k = 0; k < readers.length; k++) {
            double value = readers[k].read(cells, row);
            gap = gap < 0 && Double.isNaN(value) ? k : gap;
            if (readers[k].column.kind() != Column.Kind.CATEGORY) {
                values[k] = value;
                continue;
            }

            levels[k] = Double.isNaN(value) ? GAP : (int) value;
            values[k] = Double.isNaN(value) ? value : value >= 1 ? 1 : 0;
            features[k] = firsts[k] + Math.max(0, levels[k] - 1);
            unseen = unseen < 0 && value == CellReader.UNSEEN ? k : unseen;
        }
    }

    /** Null if one of the numbers is not finite. */
    private @Nullable FeatureRow gatherListed(double[] numbers, int from, int[] listed) {
        int[] kept = new int[listed.length];
        int count = 0;
        for (int column : listed) {
            if (readerOf[column] >= 0) {
                kept[count] = readerOf[column];
                values[count] = numbers[from + column];
                if (!Double.isFinite(values[count++])) {
                    return null;
                }
            }
        }
        return new FeatureRow(width, kept, values, count);
    }

    /** The latest row's features, until the next is encoded. */
    FeatureRow row() {
        if (sparse != null) {
            return sparse;
        }
        if (average != null) {
            double[] whole = new double[width];
            for (int k = 0; k < readers.length; k++) {
                if (levels[k] < 0 && !Double.isNaN(values[k])) {
                    System.arraycopy(average, firsts[k], whole, firsts[k], firsts[k + 1] - firsts[k]);
                } else {
                    Arrays.fill(
                            whole, features[k], Double.isNaN(values[k]) ? firsts[k + 1] : features[k] + 1, values[k]);
                }
            }
            return FeatureRow.whole(whole);
        }
        return width == values.length
                ? FeatureRow.whole(values)
                : new FeatureRow(width, features, values, values.length);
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
            if (levels[k] == CellReader.UNSEEN) {
                Unseen tally = strangers.computeIfAbsent(k, key -> new Unseen());
                tally.rows++;
                if (tally.levels.size() <= LEVELS_NAMED) {
                    tally.levels.add(CellWords.quote(cells.text(row, positions[k])));
                }
            }
        }
    }

    /** Gives each of the latest row's unseen levels its column's entries of {@code averageRow}. */
    void replaceUnseen(double[] averageRow) {
        average = averageRow;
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
