package io.github.indexfit.io.internal.text;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Spelling;
import io.github.indexfit.io.internal.cells.CellSource;
import io.github.indexfit.io.internal.cells.Cells;
import io.github.indexfit.io.internal.cells.FormatHints;
import io.github.indexfit.io.internal.cells.Header;
import io.github.indexfit.io.internal.cells.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table in delimited text. Its first lines settle the dialect, and the rest is parsed on several threads. */
public final class TextSource implements CellSource {
    private static final int ENOUGH_ROWS = 4;

    private final TextFile input;
    private final int threads;
    private final Dialect dialect;

    private List<String> skipped = List.of();

    /** The bytes above the first row of data. */
    private long lead;

    /** The stream as detection left it, for the first scan. */
    private @Nullable LineChunker unread;

    /** The cells of a file that is small enough to be one piece. */
    private @Nullable TextChunk whole;

    public TextSource(TextFile input, FormatHints hints) throws IOException {
        this.input = input;
        this.threads = hints.threads();

        LineChunker lines = new LineChunker(input.open(), input.name());
        long line = 1 + skip(lines, hints.skip() == null ? 0 : hints.skip());
        byte[] bytes = lines.next(new byte[0]);
        int length = lines.length();
        DelimiterTrial head = head(bytes, length, line, hints);
        while (head.rows.size() < ENOUGH_ROWS && !lines.isExhausted() && length <= Limits.ROW_BYTES) {
            for (int least = 2 * length; length < least && !lines.isExhausted(); length += lines.length()) {
                byte[] more = lines.next(new byte[0]);
                bytes = Arrays.copyOf(bytes, length + lines.length());
                System.arraycopy(more, 0, bytes, length, lines.length());
            }
            head = head(bytes, length, line, hints);
        }
        Preamble prose = hints.skip() != null || head.isRegular()
                ? null
                : Preamble.find(head.fields, head.start, hints.delimiter());
        if (prose != null) {
            head = DelimiterTrial.split(
                    bytes, prose.end(), length, line + head.fields.lineBreaks(0, prose.end()), hints.delimiter());
        }
        dialect = Dialect.detect(input.name(), head, prose == null ? 0 : prose.lines(), hints);
        lead += dialect.dataStart();
        lines.unread(bytes, dialect.dataStart(), length);
        unread = lines;
    }

    private long skip(LineChunker lines, int count) throws IOException {
        byte[] bytes = new byte[0];
        int done = 0;
        while (done < count && !lines.isExhausted()) {
            bytes = lines.next(bytes);
            Fields fields = new Fields(bytes, lines.length(), ',');
            int at = 0;
            for (; done < count && at < fields.end; done++) {
                at = fields.nextLine(at);
            }
            lead += at;
            lines.unread(bytes, at, fields.end);
        }
        return done;
    }

    /** Excel takes a first line such as "sep=;" as the name of the delimiter. */
    private static DelimiterTrial head(byte[] bytes, int length, long line, FormatHints hints) {
        String start = new String(bytes, 0, Math.min(length, 6), StandardCharsets.ISO_8859_1);
        boolean declared = start.length() == 6
                && start.startsWith("sep=")
                && ",;|\t".indexOf(start.charAt(4)) >= 0
                && Fields.isBreak(start.charAt(5));
        if (!declared) {
            boolean alone = hints.delimiter() == null && isOnlyName(bytes, length, hints.expected());
            return DelimiterTrial.split(bytes, 0, length, line, alone ? "\t" : hints.delimiter());
        }
        String delimiter = hints.delimiter() == null ? start.substring(4, 5) : hints.delimiter();
        return DelimiterTrial.split(bytes, new Fields(bytes, length, ',').nextLine(0), length, line + 1, delimiter);
    }

    /** Whether the first line is the one name that is expected, so that a comma below is no delimiter. */
    private static boolean isOnlyName(byte[] bytes, int length, List<String> expected) {
        if (expected.size() != 1 || length == 0) {
            return false;
        }
        List<String> cells = new Fields(bytes, length, '\t').split(0, 2);
        return cells.size() == 1 && Spelling.fold(cells.get(0)).equals(Spelling.fold(expected.get(0)));
    }

    static InvalidInputException quoteError(String file, long line) {
        return new InvalidInputException(file + ", line " + line + ": a cell opens with a quote that is not closed at "
                + "the cell's end (a row may hold " + (Limits.ROW_BYTES >> 20) + " MB). Close it, and double any "
                + "quote inside the cell.");
    }

    @Override
    public Header header() {
        return dialect.header();
    }

    @Override
    public void scan(boolean[] wanted, Cells.Visitor visitor) throws IOException {
        LineChunker lines = unread;
        unread = null;
        if (lines == null && whole == null) {
            InputStream in = input.open();
            in.skipNBytes(lead);
            lines = new LineChunker(in, input.name());
        }
        if (lines != null && lines.isSmall()) {
            whole = new TextChunk(dialect);
            whole.bytes = lines.next(whole.bytes);
            whole.length = lines.length();
            whole.parse();
        }
        TextScan scan = new TextScan(dialect, lines, visitor);
        skipped = whole == null ? scan.all(threads) : scan.only(whole);
    }

    @Override
    public List<String> notes() {
        List<String> notes = new ArrayList<>(input.notes());
        notes.addAll(dialect.notes());
        notes.addAll(skipped);
        return notes;
    }
}
