package io.github.indexfit.io.internal.text;

import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.cells.HeadRow;
import io.github.indexfit.io.internal.cells.Limits;
import io.github.indexfit.io.internal.cells.NumberParser;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The lines of prose above a table of numbers, which may outnumber its rows and hold numbers themselves.
 *
 * @param end where the line after them begins
 * @param lines how many they are, without blank lines and comments
 */
record Preamble(int end, int lines) {
    private static final int MOST_LINES = 1000;
    private static final int SURE_RUN = 30;
    private static final int SHORTEST_RUN = 3;
    private static final int INSPECTED_BYTES = 200;

    /** A header may have two rows of units below it. */
    private static final int HEADER_REACH = 3;

    /** Fewer lines above the numbers are likelier a faulty header. */
    private static final int FEWEST_WITHOUT_HEADER = 3;

    /** Null unless the text has such lines, none of which could be a row of its table. */
    static @Nullable Preamble find(Fields text, int start, @Nullable String delimiter) {
        int run = longestRun(text, start);
        if (run <= start) {
            return null;
        }
        DelimiterTrial table = DelimiterTrial.split(text.bytes, run, text.end, 0, delimiter);
        List<HeadRow> above = rowsBetween(table.fields, start, run);
        if (table.width < 2 || table.rows.isEmpty()) {
            return null;
        }
        HeadRow model = table.rows.get(table.rows.size() / 2);
        int top = top(above, table.width, model.reach());
        if (top == 0 || (top == above.size() && top < FEWEST_WITHOUT_HEADER)) {
            return null;
        }
        for (HeadRow row : above.subList(0, top)) {
            if (isData(row, model)) {
                return null;
            }
        }
        int last = table.fields.split(above.get(top - 1).start(), new ArrayList<>(), 0);
        return new Preamble(text.nextLine(last), top);
    }

    /** Where the longest run of lines of numbers begins; −1 if there is none. */
    private static int longestRun(Fields text, int start) {
        int best = -1;
        int longest = SHORTEST_RUN - 1;
        int first = start;
        int length = 0;
        for (int at = start, line = 0;
                at < text.end && line < MOST_LINES && longest < SURE_RUN;
                at = text.nextLine(at), line++) {
            if (!isMostlyNumbers(text.bytes, at)) {
                length = 0;
                continue;
            }
            first = length++ == 0 ? at : first;
            if (length > longest) {
                longest = length;
                best = first;
            }
        }
        return best;
    }

    /** By the first character of each word, since the delimiter is not known yet. */
    private static boolean isMostlyNumbers(byte[] bytes, int from) {
        int numbers = 0;
        int words = 0;
        boolean between = true;
        for (int at = from; at < from + INSPECTED_BYTES && !Fields.isBreak(bytes[at]); at++) {
            boolean separates = " \t,;|\"".indexOf(bytes[at]) >= 0;
            if (between && !separates) {
                boolean number = isDigit(bytes[at])
                        || ("+-.".indexOf(bytes[at]) >= 0 && (isDigit(bytes[at + 1]) || bytes[at + 1] == '.'));
                numbers += number ? 1 : 0;
                words += number ? 0 : 1;
            }
            between = separates;
        }
        return numbers >= Math.max(2, words) && !Fields.opensComment(bytes[from]);
    }

    private static boolean isDigit(byte c) {
        return c >= '0' && c <= '9';
    }

    /** Empty if a quoted cell runs past the end, since the numbers are then inside it. */
    private static List<HeadRow> rowsBetween(Fields text, int from, int to) {
        List<HeadRow> rows = new ArrayList<>();
        for (int at = from; at < to; ) {
            List<String> cells = new ArrayList<>();
            int end = Fields.opensComment(text.bytes[at]) ? at : text.split(at, cells, Limits.COLUMNS);
            if (end < 0 || end >= to) {
                return List.of();
            }
            HeadRow row = new HeadRow(text.lineBreaks(from, at), at, cells);
            if (row.filled() > 0) {
                rows.add(row);
            }
            at = text.nextLine(end);
        }
        return rows;
    }

    /** The first of the rows that may belong to the table, as its header or as data; their number if none may. */
    private static int top(List<HeadRow> above, int width, int reach) {
        int size = above.size();
        for (int top = size - 1; top >= Math.max(0, size - HEADER_REACH); top--) {
            HeadRow row = above.get(top);
            if (fits(row, width, reach)) {
                while (top > 0
                        && above.get(top - 1).line() + 1 == above.get(top).line()
                        && fits(above.get(top - 1), width, reach)) {
                    top--;
                }
                return top;
            }
            // R's header lacks a name for the row labels, and another may have a label in front.
            boolean labelled = row.cells().size() == width + 1 && row.cell(0).endsWith(":");
            if (top == size - 1 && (labelled || (row.cells().size() == width - 1 && width > 2))) {
                return top;
            }
        }
        return size;
    }

    private static boolean fits(HeadRow row, int width, int reach) {
        return row.cells().size() == width || row.reach() == reach;
    }

    /** Whether a row is as long as a row of data, and has a number and no word where that has numbers. */
    private static boolean isData(HeadRow row, HeadRow model) {
        boolean number = false;
        for (int column = 0; column < model.cells().size(); column++) {
            if (NumberParser.isNumber(model.cell(column))) {
                if (CellWords.isWord(row.cell(column))) {
                    return false;
                }
                number |= NumberParser.isNumber(row.cell(column));
            }
        }
        return number && row.cells().size() == model.cells().size();
    }
}
