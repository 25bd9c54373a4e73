package io.github.indexfit.io.internal.text;

import io.github.indexfit.io.internal.cells.CellWords;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Where the fields of delimited text end, and what they say. The bytes end with a line break. */
final class Fields {
    /** A quote is still open at the end of the bytes. */
    static final int UNCLOSED = -1;

    /** A quote opens, runs over a line break and meets a quote that neither ends the field nor is doubled. */
    static final int STRAY = -2;

    final byte[] bytes;
    final int end;
    final byte delimiter;

    /** A space as the delimiter stands for runs of spaces and tabs. */
    Fields(byte[] bytes, int end, char delimiter) {
        this.bytes = bytes;
        this.end = end;
        this.delimiter = (byte) delimiter;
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

    private int quotedEnd(int from) {
        boolean loose = false;
        boolean broken = false;
        for (int at = from; at < end; at++) {
            if (bytes[at] != '"') {
                broken |= isBreak(bytes[at]);
            } else if (bytes[at + 1] == '"' && !(bytes[at - 1] == '\\' && closesEscaped(at + 2))) {
                at++;
            } else {
                int after = delimiter == ' ' ? at + 1 : skipBlanks(at + 1);
                if (isDelimiter(bytes[after]) || isBreak(bytes[after])) {
                    return after;
                }
                loose |= bytes[at - 1] != '\\';
            }
            if (loose && broken) {
                return STRAY;
            }
        }
        return UNCLOSED;
    }

    /** Spark and R end a text that ends in a quote with \"" where the standard has """. */
    private boolean closesEscaped(int after) {
        return isDelimiter(bytes[after]) || isBreak(bytes[after]);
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

    /** UTF-8 if the bytes are valid as that, else Windows-1252. Cell by cell, since a file's first sign may come late. */
    private String decode(int from, int to) {
        String text = new String(bytes, from, to - from, StandardCharsets.UTF_8);
        if (text.indexOf('\uFFFD') < 0 || isUtf8(bytes, from, to)) {
            return text;
        }
        return new String(bytes, from, to - from, Charset.forName("windows-1252"));
    }

    static boolean isUtf8(byte[] bytes, int from, int to) {
        try {
            StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, from, to - from));
            return true;
        } catch (CharacterCodingException e) {
            return false;
        }
    }
}
