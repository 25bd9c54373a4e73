package io.github.indexfit.io.internal.cells;

import io.github.indexfit.InvalidInputException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * What is known of a table's columns before its rows are read, and how messages name a place in it.
 *
 * @param file the file, and any sheet, as messages name it
 * @param unit "line" or "row"
 * @param typed whether people type or edit such files, so that they may have blank rows and totals
 * @param given the names in the file, with "" for a column that has none; empty when there is no header row
 * @param decimals for each column, how numbers that come as text are spelled
 * @param types for each column, what the file's schema says of it
 */
public record Header(
        String file, String unit, boolean typed, List<String> given, List<Decimal> decimals, List<ColumnType> types) {
    /** For a format that has no schema. */
    public Header(String file, String unit, boolean typed, List<String> given, List<Decimal> decimals) {
        this(file, unit, typed, given, decimals, Collections.nCopies(decimals.size(), ColumnType.UNDECLARED));
    }

    public int columns() {
        return decimals.size();
    }

    /** The name in the file; x1, x2, … without a header; unnamed1, unnamed2, … for a blank in the header. */
    public String name(int column) {
        return given.isEmpty()
                ? "x" + (column + 1)
                : given.get(column).isEmpty() ? "unnamed" + (column + 1) : given.get(column);
    }

    public List<String> names() {
        List<String> names = new ArrayList<>(columns());
        for (int column = 0; column < columns(); column++) {
            names.add(name(column));
        }
        return names;
    }

    /** Whether the header row leaves the column without a name, as R and pandas do for row labels. */
    public boolean isUnnamed(int column) {
        return !given.isEmpty()
                && (given.get(column).isEmpty() || given.get(column).startsWith("Unnamed: "));
    }

    public InvalidInputException error(String causeAndRemedy) {
        return new InvalidInputException(file + ": " + causeAndRemedy);
    }

    public InvalidInputException error(long line, int column, String causeAndRemedy) {
        return new InvalidInputException(
                file + ", " + unit + " " + line + ", column " + CellWords.quote(name(column)) + ": " + causeAndRemedy);
    }
}
