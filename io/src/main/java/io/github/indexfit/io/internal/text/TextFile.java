package io.github.indexfit.io.internal.text;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.cells.Input;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An input that is text, which can be opened as often as the input can. Its first lines tell its format. */
public final class TextFile {
    private static final int PEEK = 1 << 16;
    private static final int INSPECTED = 1024;
    private static final int STATEMENTS = 20;

    /** The formats of text. */
    public enum Format {
        DELIMITED,
        ARFF,
        LIBSVM
    }

    private final Input input;
    private final @Nullable String encoding;
    private final Format format;
    private Utf8Stream latest;
    private @Nullable InputStream unread;

    public TextFile(Input input, @Nullable String encoding) throws IOException {
        this.input = input;
        this.encoding = encoding;
        latest = new Utf8Stream(input, encoding);
        PushbackInputStream in = new PushbackInputStream(latest, PEEK);
        byte[] start = in.readNBytes(PEEK);
        in.unread(start);
        unread = in;
        checkIsText(start);
        List<String> lines = firstStatements(start);
        format = lines.isEmpty()
                ? Format.DELIMITED
                : ArffHeader.opens(lines.get(0))
                        ? Format.ARFF
                        : LibsvmLines.opens(lines) ? Format.LIBSVM : Format.DELIMITED;
    }

    /** The first lines that are neither blank nor comments. */
    private static List<String> firstStatements(byte[] start) throws IOException {
        BufferedReader reader = new BufferedReader(new StringReader(new String(start, StandardCharsets.ISO_8859_1)));
        List<String> lines = new ArrayList<>();
        for (String line = reader.readLine(); line != null && lines.size() < STATEMENTS; line = reader.readLine()) {
            String bare = line.strip();
            if (!bare.isEmpty() && !Fields.opensComment(bare.charAt(0))) {
                lines.add(bare);
            }
        }
        return lines;
    }

    private void checkIsText(byte[] start) {
        int length = Math.min(start.length, INSPECTED);
        int zeros = 0;
        int controls = 0;
        for (int at = 0; at < length; at++) {
            zeros += start[at] == 0 ? 1 : 0;
            controls += start[at] > 0 && start[at] < ' ' && (start[at] < '\t' || start[at] > '\r') ? 1 : 0;
        }
        if (controls > 4 + length / 16 || zeros > length / 4) {
            throw new InvalidInputException(name() + " is not delimited text, xlsx, Parquet or .npy. "
                    + "Unpack it, or save it as one of those. If it is text, name its character set with --encoding.");
        }
    }

    public Format format() {
        return format;
    }

    String name() {
        return input.name();
    }

    /** The text from its start, as UTF-8. Closing the input closes the stream. */
    InputStream open() throws IOException {
        InputStream first = unread;
        unread = null;
        if (first == null) {
            latest = new Utf8Stream(input, encoding);
        }
        return first == null ? latest : first;
    }

    BufferedReader reader() throws IOException {
        return new BufferedReader(new InputStreamReader(open(), Utf8Stream.decoder(StandardCharsets.UTF_8)));
    }

    /** Names a character set other than UTF-8 that the latest reading found. */
    List<String> notes() {
        Charset charset = latest.charset();
        if (encoding != null || charset == null || charset.equals(StandardCharsets.UTF_8)) {
            return List.of();
        }
        return List.of(
                charset.name().startsWith("UTF")
                        ? "Detected " + charset.name() + " text."
                        : "The text is not UTF-8, so it was read as Windows-1252 (--encoding overrides this).");
    }

    /** The cause and remedy for a cell that has {@link Utf8Stream#INVALID}. */
    static String invalid(String cell, @Nullable String encoding) {
        return CellWords.quote(cell.replace(Utf8Stream.INVALID, '?')) + " has bytes that are not valid "
                + (encoding == null ? "in the character set that the file's first accents show" : encoding)
                + ". Name the right one with --encoding, or save the file as UTF-8.";
    }
}
