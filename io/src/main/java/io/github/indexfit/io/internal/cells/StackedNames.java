package io.github.indexfit.io.internal.cells;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The names in a header of several rows, whose upper rows name groups of columns. */
final class StackedNames {
    private StackedNames() {}

    /** Whether a row names groups, and the next their members: it leaves a blank, or repeats a name, above a name. */
    static boolean namesGroups(HeadRow upper, HeadRow lower) {
        for (int column = 1; column < lower.cells().size(); column++) {
            String group = upper.cell(column - 1);
            boolean spans = !group.isEmpty()
                    && (upper.cell(column).isEmpty() || upper.cell(column).equals(group));
            if (spans
                    && !lower.cell(column - 1).isEmpty()
                    && !lower.cell(column).isEmpty()) {
                return lower.line() == upper.line() + 1;
            }
        }
        return false;
    }

    /** The header's cells. A blank takes the name above it, and a name that recurs takes its group's in front. */
    static List<String> of(List<HeadRow> rows, int header) {
        List<String> names = new ArrayList<>(rows.get(header).cells());
        for (int level = header - 1; level >= 0 && isPartOfHeader(rows.get(level), rows.get(level + 1)); level--) {
            HeadRow upper = rows.get(level);
            Set<String> seen = new HashSet<>();
            Set<String> recurring = new HashSet<>();
            for (String name : names) {
                if (!seen.add(name)) {
                    recurring.add(name);
                }
            }
            String group = "";
            for (int column = 0; column < Math.max(names.size(), upper.reach()); column++) {
                if (column == names.size()) {
                    names.add("");
                }
                String name = names.get(column);
                group = upper.cell(column).isEmpty() ? group : upper.cell(column);
                if (name.isEmpty()) {
                    names.set(column, upper.cell(column));
                } else if (recurring.contains(name) && !group.equals(name)) {
                    names.set(column, (group + " " + name).strip());
                }
            }
        }
        if (hasIndexRow(rows, header)) {
            HeadRow index = rows.get(header + 1);
            for (int column = 0; column < index.reach(); column++) {
                names.set(column, index.cell(column));
            }
        }
        return names;
    }

    /** Whether the row below a header of several rows names the first columns, as pandas writes its index's names. */
    static boolean hasIndexRow(List<HeadRow> rows, int header) {
        if (header < 1 || header + 2 >= rows.size() || !isPartOfHeader(rows.get(header - 1), rows.get(header))) {
            return false;
        }
        HeadRow row = rows.get(header + 1);
        for (int column = 0; column < row.reach(); column++) {
            // Above these names stands nothing, or in the last of their columns the name of the header's level.
            boolean free =
                    column == row.reach() - 1 || rows.get(header).cell(column).isEmpty();
            if (!free || !CellWords.isWord(row.cell(column))) {
                return false;
            }
        }
        boolean recurs = rows.get(header + 2).cell(0).equals(row.cell(0));
        return !recurs && row.reach() + 1 < rows.get(header).reach();
    }

    /** A title, or a label and its value, fills no more than the first two cells. */
    private static boolean isPartOfHeader(HeadRow upper, HeadRow lower) {
        return upper.reach() > 2 && upper.filled() > 1 && namesGroups(upper, lower);
    }
}
