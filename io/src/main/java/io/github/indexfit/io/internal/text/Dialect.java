package io.github.indexfit.io.internal.text;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.cells.Decimal;
import io.github.indexfit.io.internal.cells.FormatHints;
import io.github.indexfit.io.internal.cells.HeadRow;
import io.github.indexfit.io.internal.cells.Header;
import io.github.indexfit.io.internal.cells.HeaderDetector;
import io.github.indexfit.io.internal.cells.Limits;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a text's table is written, as its first lines show.
 *
 * @param widest the most cells in a row, counting any empty ones that follow the last column
 * @param dataStart where the first row of data begins in the first bytes, and {@code dataLine} its line
 * @param encoding the character set, if the user named it
 */
record Dialect(
        Header header,
        HeaderDetector layout,
        char delimiter,
        int widest,
        int dataStart,
        long dataLine,
        @Nullable String encoding,
        List<String> notes) {
    /** Detects the dialect of rows below that many lines of prose. */
    static Dialect detect(String file, DelimiterTrial head, int prose, FormatHints hints) {
        List<HeadRow> rows = CommentLines.tableRows(head, hints);
        if (rows.isEmpty()) {
            throw head.end < head.fields.end
                    ? TextSource.quoteError(file, head.endLine)
                    : new InvalidInputException(file + " has no rows. Check the program that wrote it, and --skip.");
        }
        for (HeadRow row : rows) {
            Limits.checkColumns(file, row.cells().size());
        }
        HeaderDetector layout = new HeaderDetector(file, "line", rows, hints);
        List<HeadRow> data = layout.data();
        int columns = 1;
        for (HeadRow row : data) {
            columns = row.cells().size() == head.width ? Math.max(columns, row.reach()) : columns;
        }
        List<String> names = List.of();
        int widest = head.width;
        if (layout.header() >= 0) {
            HeadRow lowest = rows.get(layout.header());
            HeadRow top = new HeadRow(lowest.line(), lowest.start(), layout.headerCells());
            List<String> cells = alignedNames(file, head, top, data, columns);
            columns = Math.max(columns, new HeadRow(0, 0, cells).reach());
            widest = Math.max(widest, cells.size());
            names = HeaderDetector.names(file, cells, columns);
            for (String name : names) {
                if (name.indexOf(Utf8Stream.INVALID) >= 0) {
                    throw new InvalidInputException(
                            file + ", line " + top.line() + ": " + TextFile.invalid(name, hints.encoding()));
                }
            }
        } else if (columns < head.width) {
            // The last columns may be empty only in the first rows.
            columns = Math.max(columns, fullReach(head));
        }
        List<Decimal> decimals = Decimal.detect(data, columns, hints.decimal(), head.delimiter());
        List<String> notes = new ArrayList<>(layout.notes(prose));
        describe(head.delimiter(), decimals, names.isEmpty(), hints, notes);
        HeadRow last = rows.get(Math.max(0, layout.firstData() - 1));
        int start = data.isEmpty() ? after(head, last) : data.get(0).start();
        long line = data.isEmpty()
                ? last.line() + head.fields.lineBreaks(last.start(), start - 1) + 1
                : data.get(0).line();
        if (layout.header() >= 0 && !data.isEmpty()) {
            // Empty rows below the header are rows too, when predictions must line up.
            start = after(head, last);
            line -= head.fields.lineBreaks(start, data.get(0).start());
        }
        return new Dialect(
                new Header(file, "line", true, names, decimals),
                layout,
                head.delimiter(),
                widest,
                start,
                line,
                hints.encoding(),
                notes);
    }

    /** For each column, the byte that the fast path takes as its decimal mark. */
    int[] marks() {
        int[] marks = new int[header.columns()];
        for (int column = 0; column < marks.length; column++) {
            Decimal decimal = header.decimals().get(column);
            marks[column] = decimal == Decimal.COMMA ? ',' : decimal == Decimal.UNKNOWN ? PlainNumbers.NO_MARK : '.';
        }
        return marks;
    }

    /** The greatest length, without trailing empty cells, of the rows that follow the sample in the first bytes. */
    private static int fullReach(DelimiterTrial head) {
        Fields fields = head.fields;
        int reach = 0;
        for (int start = head.end; start < fields.end && reach < head.width; ) {
            List<String> cells = new ArrayList<>();
            int end = fields.split(start, cells, head.width + 1);
            if (end < 0) {
                break;
            }
            reach = cells.size() == head.width ? Math.max(reach, new HeadRow(0, start, cells).reach()) : reach;
            start = fields.nextLine(end);
        }
        return reach;
    }

    private static int after(DelimiterTrial head, HeadRow row) {
        int end = head.fields.split(row.start(), new ArrayList<>(), 0);
        return head.fields.nextLine(end < 0 ? row.start() : end);
    }

    /** The header's cells, with an empty one in front where R has left out the name of its row labels. */
    private static List<String> alignedNames(
            String file, DelimiterTrial head, HeadRow top, List<HeadRow> data, int reach) {
        int count = top.cells().size();
        if (data.isEmpty() || (count >= reach && top.reach() <= head.width)) {
            return top.cells();
        }
        if (count == reach + 1 && top.cell(0).endsWith(":")) {
            // A label in front of the names, as in "Data: y x".
            return top.cells().subList(1, count);
        }
        if (count == reach - 1 && RowLabels.areFirst(head, data)) {
            List<String> cells = new ArrayList<>(top.cells());
            cells.add(0, "");
            return cells;
        }
        HeadRow row = data.get(0);
        for (int i = 1; i < data.size() && row.cells().size() != head.width; i++) {
            row = data.get(i);
        }
        throw new InvalidInputException(file + ": line " + top.line() + " has " + CellWords.count(top.reach(), "name")
                + ", but line " + row.line() + " has "
                + CellWords.count(row.cells().size(), "cell") + ", separated by "
                + word(head.delimiter()) + ". Put quotes around any cell that holds the separator, "
                + "or set --delimiter or --skip.");
    }

    private static void describe(
            char delimiter, List<Decimal> decimals, boolean bare, FormatHints hints, List<String> notes) {
        List<String> found = new ArrayList<>();
        if (delimiter != ',' && hints.delimiter() == null && decimals.size() > 1) {
            found.add(word(delimiter) + " between cells");
        }
        if (decimals.contains(Decimal.COMMA) && hints.decimal() == null) {
            found.add("decimal commas");
        }
        if (bare && hints.header() == null) {
            found.add("no header, so the columns are x1 to x" + decimals.size());
        }
        if (!found.isEmpty()) {
            notes.add(0, "Detected " + String.join("; ", found) + ".");
        }
    }

    static String word(char delimiter) {
        return switch (delimiter) {
            case ',' -> "commas";
            case ';' -> "semicolons";
            case '\t' -> "tabs";
            case '|' -> "pipes";
            case ' ' -> "spaces";
            default -> CellWords.quote(String.valueOf(delimiter));
        };
    }
}
