package io.github.indexfit.spark.internal.job;

import io.github.indexfit.io.internal.cells.Decimal;
import io.github.indexfit.io.internal.cells.Limits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** The rows from which a schema can be worked out: the first ones, and then enough to show every level. */
record SchemaRows(
        RowCells head, int width, Decimal decimal, int[] columns, List<List<String>> cells, List<String> fillers)
        implements Iterable<RowCells> {
    /** The rows that settle each column's kind. */
    static final int HEAD_ROWS = 2100;

    /** Counts the values of the given columns in all rows. */
    static SchemaRows of(JavaRDD<Row> table, Flattening layout, Decimal decimal, int[] columns, RowCells head) {
        List<Map<String, Long>> counts = table.treeAggregate(
                noCounts(columns.length), (sums, row) -> add(sums, row, layout, columns), SchemaRows::merge);
        List<List<String>> cells = IntStream.range(0, columns.length)
                .mapToObj(k -> beyond(counts.get(k), head, columns[k]))
                .toList();
        // In a constant column, a gap would count as a second level.
        List<String> fillers = IntStream.range(0, columns.length)
                .mapToObj(k -> counts.get(k).size() == 1 ? head.text(0, columns[k]) : "")
                .toList();
        return new SchemaRows(head, layout.width(), decimal, columns, cells, fillers);
    }

    /** Each value that the head lacks, and then its repeats: two cells a level tell a category from an identifier. */
    private static List<String> beyond(Map<String, Long> counts, RowCells head, int column) {
        Map<String, Long> left = new TreeMap<>(counts);
        Set<String> unseen = new TreeSet<>(counts.keySet());
        for (int row = 0; row < head.rows(); row++) {
            unseen.remove(head.text(row, column));
            left.computeIfPresent(head.text(row, column), (value, count) -> count - 1);
        }
        List<String> cells = new ArrayList<>(unseen);
        // A mark for gaps may repeat too, so there is room for twice as many, and no value takes over half.
        long enough = 2L * counts.size();
        left.remove("");
        left.forEach((value, count) -> {
            long repeats =
                    Math.min(count - (unseen.contains(value) ? 1 : 0), Math.min(enough, 2 * enough - cells.size()));
            cells.addAll(Collections.nCopies((int) Math.max(0, repeats), value));
        });
        return cells;
    }

    /** Pieces beyond the head are made one at a time, since a table may be wide. Their other cells are empty. */
    @Override
    public Iterator<RowCells> iterator() {
        int rows = cells.stream().mapToInt(List::size).max().orElse(0);
        return IntStream.rangeClosed(0, (rows + HEAD_ROWS - 1) / HEAD_ROWS)
                .mapToObj(piece -> piece == 0 ? head : rows((piece - 1) * HEAD_ROWS, Math.min(rows, piece * HEAD_ROWS)))
                .iterator();
    }

    private RowCells rows(int from, int end) {
        List<@Nullable Object[]> rows = new ArrayList<>();
        for (int row = from; row < end; row++) {
            @Nullable Object[] values = new Object[width];
            for (int k = 0; k < columns.length; k++) {
                values[columns[k]] = row < cells.get(k).size() ? cells.get(k).get(row) : fillers.get(k);
            }
            rows.add(values);
        }
        return RowCells.of(rows, width, decimal, head.line(head.rows() + from));
    }

    private static List<Map<String, Long>> noCounts(int columns) {
        return Stream.<Map<String, Long>>generate(HashMap::new)
                .limit(columns)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private static List<Map<String, Long>> add(
            List<Map<String, Long>> counts, Row row, Flattening layout, int[] columns) {
        @Nullable Object[] values = layout.values(row);
        for (int k = 0; k < columns.length; k++) {
            keep(counts.get(k), RowCells.text(values[columns[k]]), 1);
        }
        return counts;
    }

    private static List<Map<String, Long>> merge(List<Map<String, Long>> counts, List<Map<String, Long>> others) {
        for (int k = 0; k < counts.size(); k++) {
            Map<String, Long> own = counts.get(k);
            others.get(k).forEach((value, count) -> keep(own, value, count));
        }
        return counts;
    }

    /** Counts values up to twice the limit on levels, since a level may have two spellings, such as 2 and 2.0. */
    private static void keep(Map<String, Long> counts, String value, long count) {
        if (counts.size() <= 2 * Limits.LEVELS) {
            counts.merge(value, count, Long::sum);
        }
    }
}
