package io.github.indexfit.io.internal.text;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.cells.Cells;
import io.github.indexfit.io.internal.cells.Footer;
import io.github.indexfit.io.internal.cells.Header;
import io.github.indexfit.io.internal.cells.Limits;
import io.github.indexfit.io.internal.cells.Pipeline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One reading of a text's rows. Each piece is parsed as if it began with a row. When the one before turns out to end
 * inside quotes, its last row is put in front and the piece is parsed again.
 */
final class TextScan extends Pipeline<TextChunk> {
    private final Dialect dialect;
    private final Header header;
    private final @Nullable LineChunker lines;
    private final Footer footer;
    private final List<String> remarks = new ArrayList<>();
    private @Nullable InvalidInputException unlessAtFoot;
    private byte[] unfinished = new byte[0];
    private long line;
    private long comments;
    private long firstComment;
    private boolean wanted = true;

    TextScan(Dialect dialect, @Nullable LineChunker lines, Cells.Visitor visitor) {
        this.dialect = dialect;
        this.header = dialect.header();
        this.lines = lines;
        this.footer = new Footer(header, dialect.layout(), visitor);
        this.line = dialect.dataLine();
    }

    /** Reads to the end, and returns notes on what was skipped. */
    List<String> all(int threads) throws IOException {
        run(threads);
        return finish();
    }

    /** The same for a text that is one piece, parsed already. */
    List<String> only(TextChunk piece) {
        deliver(piece);
        return finish();
    }

    @Override
    protected TextChunk newPiece() {
        return new TextChunk(dialect);
    }

    @Override
    protected boolean fetch(TextChunk piece) throws IOException {
        if (lines == null) {
            return false;
        }
        piece.bytes = lines.next(piece.bytes);
        piece.length = lines.length();
        return piece.length > 0;
    }

    @Override
    protected void decode(TextChunk piece) {
        piece.parse();
    }

    @Override
    protected boolean deliver(TextChunk piece) {
        if (unfinished.length > 0) {
            piece.prepend(unfinished);
            piece.parse();
        }
        piece.firstLine = line;
        checkOddRows(piece);
        firstComment = comments == 0 ? line + piece.firstComment : firstComment;
        comments += piece.comments;
        line += piece.lineCount;
        unfinished = Arrays.copyOfRange(piece.bytes, piece.parsed, piece.length);
        if (piece.fault == Fields.STRAY || unfinished.length > Limits.ROW_BYTES) {
            throw TextSource.quoteError(header.file(), line);
        }
        wanted = footer.visit(piece);
        return wanted;
    }

    /** A row of the wrong length is an error, unless it is a remark that no data follow. */
    private void checkOddRows(TextChunk piece) {
        int lastData = piece.rows() - 1;
        while (lastData >= 0 && (unlessAtFoot != null || !piece.oddRows.isEmpty()) && isEmpty(piece, lastData)) {
            lastData--;
        }
        if (unlessAtFoot != null && lastData >= 0) {
            throw unlessAtFoot;
        }
        for (TextChunk.OddRow row : piece.oddRows) {
            InvalidInputException error = unlessAtFoot == null ? lengthError(row) : unlessAtFoot;
            if (row.rowsAbove() <= lastData || !isRemark(row) || remarks.size() >= TextChunk.MOST_ODD_ROWS) {
                throw error;
            }
            unlessAtFoot = error;
            remarks.add(Footer.note(header, line + row.line(), String.join(" ", row.cells())));
        }
    }

    private boolean isEmpty(TextChunk piece, int row) {
        return piece.firstFilled(row, header.columns()) == header.columns();
    }

    /**
     * Whether a row of the wrong length is a remark. It must begin with a word; if the first column is text, so does a
     * truncated row, and more evidence is needed.
     */
    private boolean isRemark(TextChunk.OddRow row) {
        String first = row.cells().get(0);
        if (!CellWords.isWord(first) || Character.isDigit(first.charAt(0))) {
            return false;
        }
        return row.count() == 1 || dialect.layout().isNumeric(0) || CellWords.isTotal(first) || first.contains(":");
    }

    private InvalidInputException lengthError(TextChunk.OddRow row) {
        String remedy = row.count() > header.columns()
                ? "Put quotes around any cell that holds the separator, or remove the extra cells."
                        + (dialect.delimiter() == '\t' ? " If tabs only line up the cells, add --delimiter space." : "")
                : "Write a gap as " + (dialect.delimiter() == ' ' ? "NA" : "an empty cell")
                        + ", or remove the line. If it is the last, the file may be cut off.";
        return new InvalidInputException(header.file() + ", line " + (line + row.line()) + " has "
                + CellWords.count(row.count(), "cell") + ", but the table has "
                + CellWords.count(header.columns(), "column")
                + ", separated by " + Dialect.word(dialect.delimiter()) + ": "
                + CellWords.quote(String.join(String.valueOf(dialect.delimiter()), row.cells())) + ". " + remedy);
    }

    private List<String> finish() {
        if (wanted && unfinished.length > 0) {
            throw TextSource.quoteError(header.file(), line);
        }
        List<String> notes = new ArrayList<>();
        if (comments > 0) {
            notes.add("Skipped " + CellWords.count(comments, "comment line") + " starting with # or %, from line "
                    + firstComment + ".");
        }
        notes.addAll(footer.notes());
        notes.addAll(remarks);
        return notes;
    }
}
