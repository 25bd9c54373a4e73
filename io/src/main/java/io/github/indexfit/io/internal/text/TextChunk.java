package io.github.indexfit.io.internal.text;

import io.github.indexfit.io.internal.cells.Cells;
import io.github.indexfit.io.internal.cells.Limits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Some whole lines of delimited text, and their cells. Parsing never fails: it records what it cannot take. */
final class TextChunk implements Cells {
    /** More rows of the wrong length than any footer has. */
    static final int MOST_ODD_ROWS = 50;

    /**
     * A row with the wrong number of cells.
     *
     * @param line counted from the piece's first, which is 0
     * @param rowsAbove the piece's proper rows above it
     * @param cells its first few cells
     */
    record OddRow(int line, int rowsAbove, int count, List<String> cells) {}

    byte[] bytes = new byte[0];
    int length;
    long firstLine;

    final List<OddRow> oddRows = new ArrayList<>();
    int comments;
    int firstComment;

    /** The lines that were parsed, and where the rest begins. */
    int lineCount;

    int parsed;

    /** Why parsing stopped early: {@link Fields#UNCLOSED} or {@link Fields#STRAY}; else 0. */
    int fault;

    private final Dialect dialect;
    private final int columns;
    private final int[] marks;

    /** Each column's decimal mark in unquoted cells, where it cannot be the delimiter. */
    private final int[] bareMarks;

    private Fields fields;
    private PlainNumbers plainNumbers = new PlainNumbers(bytes);
    private int rows;
    private double[] numbers = new double[0];
    private int[] starts = new int[0];
    private int[] lines = new int[0];
    private int count;
    private int breaks;

    /** Whether the latest row had only plain numbers, as the next then probably has. */
    private boolean allPlain = true;

    TextChunk(Dialect dialect) {
        this.dialect = dialect;
        this.columns = dialect.header().columns();
        this.marks = dialect.marks();
        this.bareMarks = marks.clone();
        for (int column = 0; column < columns; column++) {
            bareMarks[column] = marks[column] == dialect.delimiter() ? PlainNumbers.NO_MARK : marks[column];
        }
        this.fields = new Fields(bytes, 0, dialect.delimiter());
    }

    void prepend(byte[] earlier) {
        byte[] joined = Arrays.copyOf(earlier, earlier.length + length);
        System.arraycopy(bytes, 0, joined, earlier.length, length);
        bytes = joined;
        length = joined.length;
    }

    void parse() {
        if (bytes.length < length + PlainNumbers.SLACK) {
            bytes = Arrays.copyOf(bytes, length + PlainNumbers.SLACK);
        }
        plainNumbers = new PlainNumbers(bytes);
        fields = new Fields(bytes, length, dialect.delimiter());
        oddRows.clear();
        rows = 0;
        comments = 0;
        lineCount = 0;
        parsed = 0;
        fault = 0;
        while (parsed < length && fault == 0 && oddRows.size() <= MOST_ODD_ROWS) {
            parseLine();
        }
    }

    private void parseLine() {
        if (rows == lines.length) {
            grow();
        }
        breaks = 0;
        int end = allPlain ? parsePlainRow(parsed) : -1;
        if (end >= 0) {
            lines[rows++] = lineCount;
        } else if (isComment(parsed)) {
            comment();
            end = parsed;
        } else {
            allPlain = true;
            end = parseRow(parsed);
            if (end < 0) {
                fault = end;
                return;
            }
            if (count >= columns && (count == columns || hasEmptyTail())) {
                lines[rows++] = lineCount;
            } else {
                odd();
            }
        }
        lineCount += breaks + 1;
        parsed = fields.nextLine(end);
    }

    /** Whether a line is a comment whatever its cells. In a column of text, a percent sign may begin a level. */
    private boolean isComment(int at) {
        return bytes[at] == '%'
                ? dialect.layout().isNumeric(0)
                : bytes[at] == '#' && bytes[at + 1] <= ' ' && bytes[at + 1] != '\t' && bytes[at + 1] >= 0;
    }

    /** The same for a row of nothing but plain numbers, in a loop small enough to be compiled early; else −1. */
    private int parsePlainRow(int from) {
        byte delimiter = fields.delimiter;
        int at = rows * columns;
        int end = from - 1;
        for (int column = 0; column < columns; column++) {
            starts[at + column] = end + 1;
            end = plainNumbers.parse(end + 1, bareMarks[column], numbers, at + column);
            if (end < 0 || bytes[end] != delimiter) {
                return end >= 0 && column == columns - 1 && Fields.isBreak(bytes[end]) ? end : -1;
            }
        }
        return -1;
    }

    /** Fills the next row, counts its cells and inner line breaks, and returns where its last cell ends. */
    private int parseRow(int from) {
        Fields text = fields;
        int at = rows * columns;
        int column = 0;
        int start = from;
        int end;
        do {
            if (column < columns) {
                starts[at + column] = start;
                end = parseCell(start, column, at + column);
            } else {
                end = skipCell(start);
            }
            column++;
            start = end < 0 ? -1 : text.next(end);
        } while (start >= 0);
        count = column;
        return end;
    }

    private int parseCell(int start, int column, int at) {
        byte delimiter = fields.delimiter;
        int end = plainNumbers.parse(start, bareMarks[column], numbers, at);
        if (end >= 0 && (bytes[end] == delimiter || Fields.isBreak(bytes[end]))) {
            return end;
        }
        allPlain = false;
        return parsePadded(start, marks[column], at);
    }

    /** A cell that may be a number with blanks or quotes around it. */
    private int parsePadded(int start, int mark, int at) {
        int fieldEnd = skipCell(start);
        int first = fields.skipBlanks(start);
        int quotes = bytes[first] == '"' ? 1 : 0;
        int end = fieldEnd < 0 ? -1 : plainNumbers.parse(first + quotes, mark, numbers, at);
        boolean plain = end >= 0
                && (quotes == 0 || bytes[end] == '"')
                && (end + quotes == fieldEnd || (end < fieldEnd && fields.skipBlanks(end + quotes) == fieldEnd));
        if (!plain) {
            numbers[at] = Double.NaN;
        }
        return fieldEnd;
    }

    private int skipCell(int start) {
        int end = fields.fieldEnd(start);
        if (end >= 0 && bytes[fields.skipBlanks(start)] == '"') {
            breaks += fields.lineBreaks(start, end);
        }
        return end;
    }

    /** Whether the surplus cells are the empty ones that this file's rows end with. */
    private boolean hasEmptyTail() {
        int end = fields.fieldEnd(starts[(rows + 1) * columns - 1]);
        for (int start = fields.next(end); start >= 0 && count <= dialect.widest(); start = fields.next(end)) {
            end = fields.fieldEnd(start);
            if (!fields.text(start).isEmpty()) {
                return false;
            }
        }
        return count <= dialect.widest();
    }

    private void odd() {
        if (Fields.opensComment(bytes[fields.skipBlanks(parsed)])
                && !fields.text(parsed).startsWith("#N/A")) {
            comment();
            return;
        }
        if (Fields.isBreak(bytes[parsed])) {
            return;
        }
        List<String> cells = fields.split(parsed, Limits.COLUMNS);
        if (!String.join("", cells).isEmpty()) {
            oddRows.add(new OddRow(lineCount, rows, count, List.copyOf(cells.subList(0, Math.min(cells.size(), 20)))));
        }
    }

    private void comment() {
        firstComment = comments++ == 0 ? lineCount : firstComment;
    }

    private void grow() {
        int capacity = Math.max(2 * rows, 1 + 4096 / columns);
        numbers = Arrays.copyOf(numbers, capacity * columns);
        starts = Arrays.copyOf(starts, capacity * columns);
        lines = Arrays.copyOf(lines, capacity);
    }

    @Override
    public int rows() {
        return rows;
    }

    @Override
    public double[] numbers() {
        return numbers;
    }

    @Override
    public String text(int row, int column) {
        String text = fields.text(starts[row * columns + column]);
        if (text.indexOf(Utf8Stream.INVALID) >= 0) {
            throw dialect.header().error(line(row), column, TextFile.invalid(text, dialect.encoding()));
        }
        return text;
    }

    @Override
    public long line(int row) {
        return firstLine + lines[row];
    }
}
