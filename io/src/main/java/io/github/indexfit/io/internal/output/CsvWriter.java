package io.github.indexfit.io.internal.output;

import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import tools.jackson.core.io.NumberOutput;

/**
 * Writes CSV in UTF-8, a cell at a time. Text that a spreadsheet would run as a formula gets an apostrophe in front.
 * A failure to write is thrown as {@link UncheckedIOException}.
 */
public final class CsvWriter implements TableWriter {
    private final List<String> cells = new ArrayList<>();
    private final de.siegmar.fastcsv.writer.CsvWriter rows;
    private final Writer sink;

    /** The numbers since the last text, each with a comma after it. They need no quotes, so a row of them is written as it is. */
    private char[] numbers = new char[0];

    private int length;

    public CsvWriter(OutputStream out) {
        sink = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8), 1 << 16);
        rows = de.siegmar.fastcsv.writer.CsvWriter.builder()
                .bufferSize(0)
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(new Quoting())
                .build(sink);
    }

    @Override
    public CsvWriter text(String text) {
        numbersAsCells();
        cells.add(isFormula(text) ? "'" + text : text);
        return this;
    }

    /** Digits that read back as the same double; an empty cell for NaN or an infinity. */
    @Override
    public CsvWriter number(double value) {
        if (numbers.length <= length + NumberOutput.MAX_DOUBLE_CHARS) {
            numbers = Arrays.copyOf(numbers, 2 * (length + NumberOutput.MAX_DOUBLE_CHARS));
        }
        length = Double.isFinite(value) ? NumberOutput.outputDouble(value, numbers, length) : length;
        numbers[length++] = ',';
        return this;
    }

    private void numbersAsCells() {
        if (length > 0) {
            Collections.addAll(cells, new String(numbers, 0, length - 1).split(",", -1));
        }
        length = 0;
    }

    @Override
    public void endRow() {
        if (!cells.isEmpty() || length <= 1) {
            numbersAsCells();
            rows.writeRecord(cells);
            cells.clear();
            return;
        }
        numbers[length - 1] = '\n';
        try {
            sink.write(numbers, 0, length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        length = 0;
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
