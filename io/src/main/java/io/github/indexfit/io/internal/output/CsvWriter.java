package io.github.indexfit.io.internal.output;

import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/**
 * Writes CSV in UTF-8, a cell at a time. Text that a spreadsheet would run as a formula gets an apostrophe in front.
 * A failure to write is thrown as {@link UncheckedIOException}.
 */
public final class CsvWriter implements Flushable {
    private static final int BUFFER = 1 << 15;

    private final OutputStream out;
    private final StringBuilder pending = new StringBuilder();
    private int cells;
    private int rowStart;

    public CsvWriter(OutputStream out) {
        this.out = out;
    }

    public CsvWriter text(String text) {
        separate();
        String safe = isFormula(text) ? "'" + text : text;
        if (needsQuotes(safe)) {
            pending.append('"').append(safe.replace("\"", "\"\"")).append('"');
        } else {
            pending.append(safe);
        }
        return this;
    }

    /** Digits that read back as the same double; an empty cell for NaN or an infinity. */
    public CsvWriter number(double value) {
        separate();
        if (Double.isFinite(value)) {
            pending.append(value);
        }
        return this;
    }

    /** Ends a row. A row of one empty cell is written as "", since readers skip a blank line. */
    public void endRow() {
        pending.append(pending.length() == rowStart ? "\"\"\n" : "\n");
        cells = 0;
        if (pending.length() >= BUFFER) {
            flush();
        }
        rowStart = pending.length();
    }

    /** Call it between rows. */
    @Override
    public void flush() {
        try {
            out.write(pending.toString().getBytes(StandardCharsets.UTF_8));
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        pending.setLength(0);
        rowStart = 0;
    }

    private void separate() {
        if (cells++ > 0) {
            pending.append(',');
        }
    }

    /** A signed number, such as -1.5e-3, is no formula. */
    private static boolean isFormula(String text) {
        String bare = text.stripLeading();
        if (bare.isEmpty() || "=+-@＝＋－＠".indexOf(bare.charAt(0)) < 0) {
            return text.startsWith("\t") || text.startsWith("\r");
        }
        boolean number = (bare.charAt(0) == '-' || bare.charAt(0) == '+') && !bare.regionMatches(true, 1, "e", 0, 1);
        for (int i = 1; number && i < bare.length(); i++) {
            char c = bare.charAt(i);
            boolean exponentSign = (c == '-' || c == '+') && Character.toLowerCase(bare.charAt(i - 1)) == 'e';
            number = exponentSign || "0123456789.,eE".indexOf(c) >= 0;
        }
        return !number;
    }

    /** Semicolons and tabs are quoted too, since a spreadsheet may split on them. */
    private static boolean needsQuotes(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (",;\t\"\r\n".indexOf(text.charAt(i)) >= 0) {
                return true;
            }
        }
        return false;
    }
}
