package io.github.indexfit.spark.internal.job;

import io.github.indexfit.io.internal.cells.Limits;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** Gathers the few rows from which a schema can be worked out: the first ones, and one for each level beyond them. */
final class SchemaRows {
    private SchemaRows() {}

    /** Enough to tell a category with the most levels allowed from an identifier. */
    static int headRows() {
        return 2 * Limits.LEVELS + 100;
    }

    /**
     * Rows that hold, in the given columns, each value that the head lacks. Their other cells are empty, unless
     * the column is constant: there a gap would count as a second level.
     */
    static List<@Nullable Object[]> beyond(JavaRDD<Row> table, Flattening layout, int[] columns, RowCells head) {
        List<Set<String>> values = table.treeAggregate(
                emptySets(columns.length), (sets, row) -> add(sets, row, layout, columns), SchemaRows::union);
        List<@Nullable Object[]> rows = new ArrayList<>();
        for (int k = 0; k < columns.length; k++) {
            Set<String> unseen = new TreeSet<>(values.get(k));
            for (int row = 0; row < head.rows(); row++) {
                unseen.remove(head.text(row, columns[k]));
            }
            int row = 0;
            for (String value : unseen) {
                if (row == rows.size()) {
                    rows.add(new Object[layout.width()]);
                }
                rows.get(row++)[columns[k]] = value;
            }
        }
        for (int k = 0; k < columns.length; k++) {
            for (int row = 0; values.get(k).size() == 1 && row < rows.size(); row++) {
                rows.get(row)[columns[k]] = head.text(0, columns[k]);
            }
        }
        return rows;
    }

    private static List<Set<String>> emptySets(int count) {
        return Stream.<Set<String>>generate(HashSet::new).limit(count).collect(Collectors.toCollection(ArrayList::new));
    }

    private static List<Set<String>> add(List<Set<String>> sets, Row row, Flattening layout, int[] columns) {
        @Nullable Object[] values = layout.values(row);
        for (int k = 0; k < columns.length; k++) {
            keep(sets.get(k), RowCells.text(values[columns[k]]));
        }
        return sets;
    }

    private static List<Set<String>> union(List<Set<String>> sets, List<Set<String>> others) {
        for (int k = 0; k < sets.size(); k++) {
            for (String value : others.get(k)) {
                keep(sets.get(k), value);
            }
        }
        return sets;
    }

    /** Collects values up to twice the limit on levels, since a level may have two spellings, such as 2 and 2.0. */
    private static void keep(Set<String> values, String value) {
        if (values.size() <= 2 * Limits.LEVELS) {
            values.add(value);
        }
    }
}
