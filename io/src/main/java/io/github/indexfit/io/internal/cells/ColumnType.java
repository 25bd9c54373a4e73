package io.github.indexfit.io.internal.cells;

import java.io.Serializable;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What a file's own schema says of a column, beyond what its cells show.
 *
 * @param unit the unit of a column of durations
 * @param levels the levels that the source lists beside its cells, in its own order; empty if it lists none
 */
public record ColumnType(
        Values values, Origin origin, @Nullable TimeUnit unit, List<String> levels) implements Serializable {
    public static final ColumnType UNDECLARED = new ColumnType(Values.ANY, Origin.DATA, null);

    public ColumnType(Values values, Origin origin, @Nullable TimeUnit unit) {
        this(values, origin, unit, List.of());
    }

    /** What the cells hold. */
    public enum Values {
        ANY,
        /** Strings, among which only a null is a gap. */
        TEXT,
        /** Levels, however many of them are numbers. */
        CATEGORY
    }

    /** Why the column is there. Only data can be the default target. */
    public enum Origin {
        DATA,
        /** A program chose it, so no guess leaves it out or changes its kind. */
        CHOSEN,
        /** Labels of rows, such as the index of pandas. */
        INDEX,
        /** The names of the folders that hold the files. */
        PARTITION
    }

    public static ColumnType of(Values values) {
        return new ColumnType(values, Origin.DATA, null);
    }

    public ColumnType from(Origin other) {
        return new ColumnType(values, other, unit, levels);
    }

    /** Whether the column is a category whatever its cells look like, with its levels in the listed order. */
    public boolean isFactor() {
        return values == Values.CATEGORY && !levels.isEmpty();
    }

    /** A duration in another unit, rounded once. It stays as it is if either unit is unknown. */
    public static double convert(double duration, @Nullable TimeUnit from, @Nullable TimeUnit to) {
        if (from == null || to == null) {
            return duration;
        }
        long factor = to.convert(1, from);
        return factor > 0 ? duration * (double) factor : duration / (double) from.convert(1, to);
    }
}
