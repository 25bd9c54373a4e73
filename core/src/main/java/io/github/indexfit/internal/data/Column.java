package io.github.indexfit.internal.data;

import java.io.Serializable;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table, and how it becomes numbers.
 *
 * @param levels the sorted levels of a categorical column, or the two of a yes/no target; else empty
 * @param unit the unit of a column of durations; null for any other
 * @param gapMarks the cells that stand for a gap, if the user named them; null for the usual ones
 */
public record Column(
        String name,
        Kind kind,
        List<String> levels,
        @Nullable TimeUnit unit,
        @Nullable List<String> gapMarks) implements Serializable {

    /** How cells are read. */
    public enum Kind {
        NUMBER,
        /** True is 1 and false is 0. */
        BOOLEAN,
        /** As a feature, one 0/1 indicator for each level but the first; as a target, 1 for the second level. */
        CATEGORY
    }

    public Column(String name, Kind kind, List<String> levels) {
        this(name, kind, levels, null, null);
    }

    public static Column number(String name) {
        return new Column(name, Kind.NUMBER, List.of());
    }

    public Column withLevels(List<String> others) {
        return new Column(name, kind, List.copyOf(others), unit, gapMarks);
    }

    public Column withUnit(@Nullable TimeUnit other) {
        return new Column(name, kind, levels, other, gapMarks);
    }

    public Column withGapMarks(@Nullable List<String> marks) {
        return new Column(name, kind, levels, unit, marks);
    }

    /** The features that this column expands to. */
    public List<String> featureNames() {
        return kind == Kind.CATEGORY
                ? levels.stream().skip(1).map(level -> name + "=" + level).toList()
                : List.of(name);
    }
}
