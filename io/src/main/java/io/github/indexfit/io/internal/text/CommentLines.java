package io.github.indexfit.io.internal.text;

import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.cells.FormatHints;
import io.github.indexfit.io.internal.cells.HeadRow;
import io.github.indexfit.io.internal.cells.Limits;
import io.github.indexfit.io.internal.cells.NumberParser;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Tells comments from the names and rows that also begin with # or %. */
final class CommentLines {
    private CommentLines() {}

    /** The rows, with those lines that begin with # or % but belong to the table. */
    static List<HeadRow> tableRows(DelimiterTrial head, FormatHints hints) {
        if (head.hashed.isEmpty()) {
            return head.rows;
        }
        List<HeadRow> rows = new ArrayList<>(head.rows);
        List<HeadRow> comments = new ArrayList<>();
        for (HeadRow row : head.hashed) {
            if (isRow(head, row)) {
                rows.add(whole(head, row));
            } else {
                comments.add(row);
            }
        }
        rows.sort(Comparator.comparingLong(HeadRow::line));
        if (rows.isEmpty() || Boolean.FALSE.equals(hints.header())) {
            return rows;
        }
        HeadRow first = rows.get(0);
        String lead = first.cell(0);
        if (lead.length() > 1 && lead.charAt(0) == '#' && Character.isLetter(lead.charAt(1)) && allWords(first)) {
            List<String> names = new ArrayList<>(first.cells());
            names.set(0, lead.substring(1));
            rows.set(0, new HeadRow(first.line(), first.start(), names));
        }
        // numpy.savetxt writes the names as a comment. In "# of rooms", the sign is part of the name.
        for (HeadRow row : comments) {
            if (row.line() == first.line() - 1
                    && row.cells().size() == head.width
                    && allWords(row)
                    && hasNumber(first)) {
                rows.add(0, row.cell(0).startsWith("of ") ? whole(head, row) : row);
            }
        }
        return rows;
    }

    /** A percent sign also begins names and levels, such as "% fat", so there the line's place and cells must tell. */
    private static boolean isRow(DelimiterTrial head, HeadRow row) {
        if (head.fields.bytes[head.fields.skipBlanks(row.start())] == '#') {
            return row.cells().size() == head.width && head.fields.bytes[row.start() + 1] != ' ' && row.filled() > 0;
        }
        HeadRow whole = whole(head, row);
        if (whole.cells().size() != head.width
                || (head.delimiter() == ' ' && whole.cell(0).equals("%"))) {
            return false;
        }
        if (head.rows.isEmpty()
                || (hasNumber(whole)
                        && CellWords.isWord(head.rows.get(head.rows.size() - 1).cell(0)))) {
            return true;
        }
        HeadRow first = head.rows.get(0);
        int next = head.hashed.indexOf(row) + 1;
        boolean lastAbove = row.line() < first.line()
                && (next == head.hashed.size() || head.hashed.get(next).line() > first.line());
        // Above a row of words, it is either the header over its units, or a sentence over the header.
        return lastAbove && (hasNumber(first) || (next == 1 && !row.cell(0).contains(" ")));
    }

    private static HeadRow whole(DelimiterTrial head, HeadRow row) {
        return new HeadRow(row.line(), row.start(), head.fields.split(row.start(), Limits.COLUMNS + 1));
    }

    private static boolean allWords(HeadRow row) {
        return row.filled() == row.cells().size() && !hasNumber(row);
    }

    private static boolean hasNumber(HeadRow row) {
        for (String cell : row.cells()) {
            if (NumberParser.isNumber(cell)) {
                return true;
            }
        }
        return false;
    }
}
