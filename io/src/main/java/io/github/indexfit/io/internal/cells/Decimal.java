package io.github.indexfit.io.internal.cells;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is known of a column's decimal mark, which decides how 1,234 and 1.234 are read. */
public enum Decimal {
    POINT,
    COMMA,
    /** No cell has settled it, but points are usual in such a file: 1.234 is a fraction, and 1,234 is refused. */
    POINT_PRESUMED,
    /** The mark is unknown, so 1,234 and 1.234 are both refused as ambiguous. */
    UNKNOWN;

    private static final int CLEAR_LEAD = 3;

    /**
     * Each column's mark: the one that its own cells prove, or else the one that the other columns agree on.
     *
     * @param given "." or "," when the user has said
     * @param delimiter the file's delimiter, or 0
     */
    public static List<Decimal> detect(List<HeadRow> rows, int columns, @Nullable String given, char delimiter) {
        if (given != null) {
            return Collections.nCopies(columns, given.equals(",") ? COMMA : POINT);
        }
        List<Decimal> marks = new ArrayList<>(columns);
        for (int column = 0; column < columns; column++) {
            marks.add(ownEvidence(rows, column, delimiter));
        }
        boolean point = marks.contains(POINT);
        if (point != marks.contains(COMMA)) {
            return Collections.nCopies(columns, point ? POINT : COMMA);
        }
        return marks;
    }

    private static Decimal ownEvidence(List<HeadRow> rows, int column, char delimiter) {
        int points = 0;
        int commas = 0;
        boolean groupedByPoints = false;
        boolean bareHundreds = false;
        for (HeadRow row : rows) {
            String cell = row.cell(column);
            boolean byPoint = NumberParser.isNumber(cell, '.');
            boolean byComma = NumberParser.isNumber(cell, ',');
            points += byPoint && !byComma ? 1 : 0;
            commas += byComma && !byPoint ? 1 : 0;
            groupedByPoints |= byPoint && byComma && cell.indexOf('.') > 0;
            bareHundreds |= byPoint && byComma && cell.length() == 3;
            if (Math.abs(points - commas) == CLEAR_LEAD) {
                break;
            }
        }
        if (points + commas > 0) {
            return points >= commas ? POINT : COMMA;
        }
        // In a column that also holds bare hundreds such as 987, the point in 1.234 may separate thousands.
        return delimiter == ';' || (delimiter != ',' && groupedByPoints && bareHundreds) ? UNKNOWN : POINT_PRESUMED;
    }
}
