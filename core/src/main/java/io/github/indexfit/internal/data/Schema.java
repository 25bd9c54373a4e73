package io.github.indexfit.internal.data;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The roles of a table's columns.
 *
 * @param columns the feature columns, in the file's order
 * @param weights the name of the column of row weights, if any; likewise {@code offset}, {@code group} and {@code counts}
 */
public record Schema(
        List<Column> columns,
        Column target,
        @Nullable String weights,
        @Nullable String offset,
        @Nullable String group,
        @Nullable String counts)
        implements Serializable {
    /** For rows that each count once. */
    public Schema(
            List<Column> columns,
            Column target,
            @Nullable String weights,
            @Nullable String offset,
            @Nullable String group) {
        this(columns, target, weights, offset, group, null);
    }

    /** Numeric features named x1, x2, … and a target named y. */
    public static Schema numbered(int width) {
        List<Column> columns = new ArrayList<>(width);
        for (int k = 1; k <= width; k++) {
            columns.add(Column.number("x" + k));
        }
        return new Schema(List.copyOf(columns), Column.number("y"), null, null, null);
    }

    /** One name for each entry of a row. */
    public List<String> featureNames() {
        List<String> names = new ArrayList<>();
        for (Column column : columns) {
            names.addAll(column.featureNames());
        }
        return List.copyOf(names);
    }
}
