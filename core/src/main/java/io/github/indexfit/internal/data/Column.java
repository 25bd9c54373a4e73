package io.github.indexfit.internal.data;

import java.io.Serializable;
import java.util.List;

/**
 * A column of a table, and how it becomes numbers.
 *
 * @param levels the sorted levels of a categorical column, or the two of a yes/no target; else empty
 */
public record Column(String name, Kind kind, List<String> levels) implements Serializable {

    /** How cells are read. */
    public enum Kind {
        NUMBER,
        /** True is 1 and false is 0. */
        BOOLEAN,
        /** As a feature, one 0/1 indicator for each level but the first; as a target, 1 for the second level. */
        CATEGORY
    }

    public static Column number(String name) {
        return new Column(name, Kind.NUMBER, List.of());
    }

    /** The features that this column expands to. */
    public List<String> featureNames() {
        return kind == Kind.CATEGORY
                ? levels.stream().skip(1).map(level -> name + "=" + level).toList()
                : List.of(name);
    }
}
