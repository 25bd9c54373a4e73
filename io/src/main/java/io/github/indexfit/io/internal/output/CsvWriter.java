package io.github.indexfit.io.internal.output;

import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes CSV in UTF-8, a cell at a time. Text that a spreadsheet would run as a formula gets an apostrophe in front.
 * A failure to write is thrown as {@link UncheckedIOException}.
 */
public final class CsvWriter implements TableWriter {
    private final List<String> cells = new ArrayList<>();
    private final de.siegmar.fastcsv.writer.CsvWriter rows;

    public CsvWriter(OutputStream out) {
        rows = de.siegmar.fastcsv.writer.CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(new Quoting())
                .build(out);
    }

    @Override
    public CsvWriter text(String text) {
        cells.add(isFormula(text) ? "'" + text : text);
        return this;
    }

    /** Digits that read back as the same double; an empty cell for NaN or an infinity. */
    @Override
    public CsvWriter number(double value) {
        cells.add(Double.isFinite(value) ? Double.toString(value) : "");
        return this;
    }

    @Override
    public void endRow() {
        rows.writeRecord(cells);
        cells.clear();
    }

    @Override
    public void flush() {
        try {
            rows.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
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

    /** Quotes beyond those that the standard asks for. */
    private final class Quoting implements QuoteStrategy {
        /** Readers skip a blank line. */
        @Override
        public boolean quoteEmpty(int line, int column) {
            return cells.size() == 1;
        }

        /** A spreadsheet may split on semicolons and tabs. */
        @Override
        public boolean quoteValue(int line, int column, String text) {
            return text.contains(";") || text.contains("\t");
        }
    }
}
