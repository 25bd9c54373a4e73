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
 * @param lag where its values come from, if it is one of the lags of a series; else null
 */
public record Column(
        String name,
        Kind kind,
        List<String> levels,
        @Nullable TimeUnit unit,
        @Nullable List<String> gapMarks,
        @Nullable Lag lag)
        implements Serializable {

    /** The value of a feature column, or of the target, this many rows before. */
    public record Lag(String source, int rows) implements Serializable {}

    public Column(
            String name, Kind kind, List<String> levels, @Nullable TimeUnit unit, @Nullable List<String> gapMarks) {
        this(name, kind, levels, unit, gapMarks, null);
    }

    /** This column as it was some rows before. Lag 0 keeps its name, and the others are name[-1], name[-2] and so on. */
    public Column lagged(int rows) {
        return new Column(
                rows == 0 ? name : name + "[-" + rows + "]",
                kind == Kind.CATEGORY ? Kind.NUMBER : kind,
                List.of(),
                unit,
                gapMarks,
                new Lag(name, rows));
    }

    public Column withLag(@Nullable Lag other) {
        return new Column(name, kind, levels, unit, gapMarks, other);
    }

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
        return new Column(name, kind, List.copyOf(others), unit, gapMarks, lag);
    }

    public Column withUnit(@Nullable TimeUnit other) {
        return new Column(name, kind, levels, other, gapMarks, lag);
    }

    public Column withGapMarks(@Nullable List<String> marks) {
        return new Column(name, kind, levels, unit, marks, lag);
    }

    /** The features that this column expands to. */
    public List<String> featureNames() {
        return kind == Kind.CATEGORY
                ? levels.stream().skip(1).map(level -> name + "=" + level).toList()
                : List.of(name);
    }
}
