package io.github.indexfit.io.internal.text;

import io.github.indexfit.io.internal.cells.CellWords;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * Where the fields of delimited text end, and what they say. The bytes end with a line break. FastCSV cannot take its
 * place: it reads neither a quote after a backslash, as R writes it, nor cells between runs of blanks.
 */
final class Fields {
    /** A quote is still open at the end of the bytes. */
    static final int UNCLOSED = -1;

    /** A quote opens, runs over a line break and meets a quote that neither ends the field nor is doubled. */
    static final int STRAY = -2;

    final byte[] bytes;
    final int end;
    final byte delimiter;
    private final CharsetDecoder utf8 = Utf8Stream.decoder(StandardCharsets.UTF_8);
    private final ByteBuffer cell;
    private CharBuffer chars = CharBuffer.allocate(0);

    /** A space as the delimiter stands for runs of spaces and tabs. */
    Fields(byte[] bytes, int end, char delimiter) {
        this.bytes = bytes;
        this.cell = ByteBuffer.wrap(bytes);
        this.end = end;
        this.delimiter = (byte) delimiter;
    }

    static boolean opensComment(int c) {
        return c == '#' || c == '%';
    }

    static boolean isBreak(int c) {
        return c == '\n' || c == '\r';
    }

    boolean isDelimiter(int c) {
        return c == delimiter || (c == '\t' && delimiter == ' ');
    }

    /** Skips the blanks that can come before a field. */
    int skipBlanks(int from) {
        int at = from;
        while (bytes[at] == ' ' || (bytes[at] == '\t' && delimiter != '\t')) {
            at++;
        }
        return at;
    }

    /** The start of the next field, given where one ends; −1 if the line ends there. */
    int next(int fieldEnd) {
        if (delimiter == ' ') {
            int at = skipBlanks(fieldEnd);
            return isBreak(bytes[at]) ? -1 : at;
        }
        return bytes[fieldEnd] == delimiter ? fieldEnd + 1 : -1;
    }

    /** The start of the line after the one that holds this position. */
    int nextLine(int from) {
        int at = from;
        while (!isBreak(bytes[at])) {
            at++;
        }
        return bytes[at] == '\r' && at + 1 < end && bytes[at + 1] == '\n' ? at + 2 : at + 1;
    }

    int lineBreaks(int from, int to) {
        int breaks = 0;
        for (int at = from; at < to; at++) {
            breaks += bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] != '\n') ? 1 : 0;
        }
        return breaks;
    }

    /** The position of the delimiter or line break after a field, or {@link #UNCLOSED} or {@link #STRAY}. */
    int fieldEnd(int start) {
        int at = skipBlanks(start);
        if (bytes[at] == '"') {
            return quotedEnd(at + 1);
        }
        while (!isDelimiter(bytes[at]) && !isBreak(bytes[at])) {
            at++;
        }
        return at;
    }

    /**
     * A quote inside a cell is doubled, as the standard has it, or follows a backslash, as R and Spark write it. If both
     * readings close the cell on one line, the shorter would leave a stray quote in the next cell, so the longer is taken.
     */
    private int quotedEnd(int from) {
        int quote = nextQuote(from);
        if (quote < 0) {
            return UNCLOSED;
        }
        if (bytes[quote - 1] != '\\' && afterQuote(quote) >= 0) {
            return afterQuote(quote);
        }
        int doubled = quote;
        while (doubled >= 0 && bytes[doubled + 1] == '"') {
            doubled = nextQuote(doubled + 2);
        }
        int escaped = quote;
        while (escaped >= 0 && bytes[escaped - 1] == '\\') {
            escaped = nextQuote(escaped + 1);
        }
        int shorter = Math.min(afterQuote(doubled), afterQuote(escaped));
        int longer = Math.max(afterQuote(doubled), afterQuote(escaped));
        if (longer < 0) {
            return doubled < 0 || escaped < 0 ? UNCLOSED : looseEnd(from);
        }
        return shorter >= 0 && lineBreaks(shorter, longer) > 0 ? shorter : longer;
    }

    /** A cell with quotes that are neither doubled nor escaped ends at the first that a delimiter follows on its line. */
    private int looseEnd(int from) {
        for (int at = from; !isBreak(bytes[at]); at++) {
            if (bytes[at] == '"' && bytes[at + 1] == '"') {
                at++;
            } else if (bytes[at] == '"' && afterQuote(at) >= 0) {
                return afterQuote(at);
            }
        }
        return STRAY;
    }

    /** −1 if there is none. */
    private int nextQuote(int from) {
        for (int at = from; at < end; at++) {
            if (bytes[at] == '"') {
                return at;
            }
        }
        return -1;
    }

    /** Where the field ends if this quote closes it; −1 if more text follows it, or there is no quote. */
    private int afterQuote(int quote) {
        if (quote < 0) {
            return -1;
        }
        int after = delimiter == ' ' ? quote + 1 : skipBlanks(quote + 1);
        return isDelimiter(bytes[after]) || isBreak(bytes[after]) ? after : -1;
    }

    /** The text of a field that is known to end. */
    String text(int start) {
        int from = skipBlanks(start);
        int to = fieldEnd(start);
        if (bytes[from] != '"') {
            return CellWords.clean(decode(from, to));
        }
        do {
            to--;
        } while (bytes[to] != '"');
        String inside = decode(from + 1, to);
        return CellWords.clean(inside.contains("\"\"") ? inside.replace("\"\"", "\"") : inside.replace("\\\"", "\""));
    }

    /**
     * Adds the texts of a row's fields, up to a limit, and returns where its last field ends, or {@link #UNCLOSED} or
     * {@link #STRAY}.
     */
    int split(int rowStart, List<String> cells, int most) {
        int fieldEnd = rowStart;
        for (int start = rowStart; start >= 0; start = next(fieldEnd)) {
            fieldEnd = fieldEnd(start);
            if (fieldEnd < 0) {
                break;
            }
            if (cells.size() < most) {
                cells.add(text(start));
            }
        }
        return fieldEnd;
    }

    List<String> split(int rowStart, int most) {
        List<String> cells = new ArrayList<>();
        split(rowStart, cells, most);
        return cells;
    }

    private String decode(int from, int to) {
        // The buffers are kept, since new ones for each cell make a table of text slower to read.
        chars = chars.capacity() < to - from ? CharBuffer.allocate(2 * (to - from)) : chars.clear();
        utf8.reset().decode(cell.limit(to).position(from), chars, true);
        return new String(chars.array(), 0, chars.position());
    }
}
