package io.github.indexfit.io.internal.cells;

import java.io.Serializable;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What a file's own schema says of a column, beyond what its cells show.
 *
 * @param unit the unit of a column of durations
 */
public record ColumnType(
        Values values, Origin origin, @Nullable TimeUnit unit) implements Serializable {
    public static final ColumnType UNDECLARED = new ColumnType(Values.ANY, Origin.DATA, null);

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
        /** Labels of rows, such as the index of pandas. */
        INDEX,
        /** The names of the folders that hold the files. */
        PARTITION
    }

    public static ColumnType of(Values values) {
        return new ColumnType(values, Origin.DATA, null);
    }

    public ColumnType from(Origin other) {
        return new ColumnType(values, other, unit);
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
