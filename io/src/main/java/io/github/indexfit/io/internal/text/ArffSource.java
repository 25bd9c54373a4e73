package io.github.indexfit.io.internal.text;

import io.github.indexfit.io.internal.cells.CellGrid;
import io.github.indexfit.io.internal.cells.CellSource;
import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.cells.Cells;
import io.github.indexfit.io.internal.cells.Decimal;
import io.github.indexfit.io.internal.cells.FormatHints;
import io.github.indexfit.io.internal.cells.GridFeed;
import io.github.indexfit.io.internal.cells.Header;
import io.github.indexfit.io.internal.cells.HeaderDetector;
import io.github.indexfit.io.internal.cells.Limits;
import io.github.indexfit.io.internal.cells.NumberParser;
import io.github.indexfit.io.internal.text.ArffTokens.Token;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A table in Weka's ARFF, with dense or sparse rows. */
public final class ArffSource implements CellSource {
    private final TextFile file;
    private final @Nullable String encoding;
    private final ArffHeader attributes;
    private final Header header;

    /** The file as reading the header left it, for the first scan. */
    private @Nullable ArffTokens unread;

    public ArffSource(TextFile file, FormatHints hints) throws IOException {
        this.file = file;
        encoding = hints.encoding();
        ArffTokens tokens = new ArffTokens(file.name(), file.reader(), encoding);
        attributes = ArffHeader.read(tokens);
        unread = tokens;
        int columns = attributes.names().size();
        Limits.checkColumns(file.name(), columns);
        header = new Header(
                file.name(),
                "line",
                false,
                HeaderDetector.names(file.name(), attributes.names(), columns),
                Collections.nCopies(columns, Decimal.POINT),
                attributes.types());
    }

    @Override
    public Header header() {
        return header;
    }

    @Override
    public void scan(boolean[] wanted, Cells.Visitor visitor) throws IOException {
        ArffTokens tokens = unread;
        unread = null;
        if (tokens == null) {
            tokens = new ArffTokens(file.name(), file.reader(), encoding);
            ArffHeader.read(tokens);
        }
        GridFeed feed = new GridFeed(header.columns(), visitor);
        for (List<Token> line = tokens.nextLine(); !line.isEmpty(); line = tokens.nextLine()) {
            int row = feed.grid().addRow(tokens.line());
            if (line.size() > 3 && line.get(line.size() - 3).is("{")) {
                throw tokens.error(
                        "the row has a weight in braces. Make the weights an attribute, and name it in --weights.");
            }
            if (line.get(0).is("{")) {
                fillSparse(line, tokens, feed.grid(), row);
            } else {
                fillDense(line, tokens, feed.grid(), row);
            }
            if (!feed.passIfFull()) {
                return;
            }
        }
        feed.finish();
    }

    private void fillDense(List<Token> line, ArffTokens tokens, CellGrid grid, int row) {
        if (line.size() != header.columns()) {
            throw tokens.error("the row has " + CellWords.count(line.size(), "value") + ", but the file declares "
                    + CellWords.count(header.columns(), "attribute")
                    + ". Write a gap as ?, and quote a value that has spaces.");
        }
        for (int column = 0; column < line.size(); column++) {
            set(line.get(column), grid, row, column);
        }
    }

    /** A value that is left out is 0, or a nominal attribute's first level. */
    private void fillSparse(List<Token> line, ArffTokens tokens, CellGrid grid, int row) {
        if (line.size() % 2 != 0 || !line.get(line.size() - 1).is("}")) {
            throw tokens.error("a sparse row is pairs of a position and a value, in braces. Correct it.");
        }
        int column = 0;
        for (int at = 1; at < line.size(); at += 2) {
            boolean last = at == line.size() - 1;
            double next =
                    last ? header.columns() : NumberParser.parse(line.get(at).text(), '.');
            if (!last && !(next >= column && next < header.columns() && next == Math.rint(next))) {
                throw tokens.error("found the position "
                        + CellWords.quote(line.get(at).text()) + ", but positions must increase, from 0 to "
                        + (header.columns() - 1) + ". Correct it.");
            }
            for (; column < next; column++) {
                Set<String> levels = attributes.levels().get(column);
                if (levels.isEmpty()) {
                    grid.setNumber(row, column, 0);
                } else {
                    grid.setText(row, column, levels.iterator().next());
                }
            }
            if (!last) {
                set(line.get(at + 1), grid, row, column++);
            }
        }
    }

    private void set(Token value, CellGrid grid, int row, int column) {
        if (value.is("?")) {
            return;
        }
        Set<String> levels = attributes.levels().get(column);
        if (!levels.isEmpty() && !levels.contains(value.text())) {
            throw header.error(
                    grid.line(row),
                    column,
                    CellWords.quote(value.text()) + " is not among the declared levels. Correct it, or declare it.");
        }
        grid.setText(row, column, value.text());
    }

    @Override
    public List<String> notes() {
        return file.notes();
    }
}
