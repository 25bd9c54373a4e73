package io.github.indexfit.io.internal.text;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.io.internal.cells.Input;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/** Brings text in any character set to the bytes that {@link Fields} reads. */
final class Encodings {
    private Encodings() {}

    /** The character set that a byte-order mark proves, or else the given one, or else UTF-16 by its zeros, or UTF-8. */
    static Charset of(Input input, @Nullable String given) {
        if (input.startsWith(0xEF, 0xBB, 0xBF)) {
            return StandardCharsets.UTF_8;
        }
        if (input.startsWith(0xFF, 0xFE, 0, 0) || input.startsWith(0, 0, 0xFE, 0xFF)) {
            return Charset.forName("UTF-32");
        }
        if (input.startsWith(0xFF, 0xFE) || input.startsWith(0xFE, 0xFF)) {
            return StandardCharsets.UTF_16;
        }
        if (given != null && !given.equals("UTF-16")) {
            return Charset.forName(given);
        }
        byte[] start = input.start();
        int[] zeros = new int[2];
        int controls = 0;
        for (int at = 0; at < start.length; at++) {
            zeros[at & 1] += start[at] == 0 ? 1 : 0;
            controls += start[at] > 0 && start[at] < ' ' && (start[at] < '\t' || start[at] > '\r') ? 1 : 0;
        }
        if (Math.abs(zeros[0] - zeros[1]) > start.length / 4 || given != null) {
            return zeros[0] > zeros[1] ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_16LE;
        }
        if (controls > 4 + start.length / 16 || zeros[0] + zeros[1] > start.length / 2) {
            throw new InvalidInputException(input.name() + " is not delimited text, xlsx, Parquet or .npy. "
                    + "Unpack it, or save it as one of those. If it is text, name its character set with --encoding.");
        }
        return StandardCharsets.UTF_8;
    }

    /** The input's text as UTF-8, without any byte-order mark. */
    static InputStream open(Input input, Charset charset) throws IOException {
        InputStream in = input.open();
        if (!charset.equals(StandardCharsets.UTF_8)) {
            return Recoding.toUtf8(in, charset);
        }
        if (input.startsWith(0xEF, 0xBB, 0xBF)) {
            in.skipNBytes(3);
        }
        return in;
    }

    /** Apart, so that its library is loaded only when it is needed. */
    private static final class Recoding {
        static InputStream toUtf8(InputStream in, Charset charset) throws IOException {
            return ReaderInputStream.builder()
                    .setReader(new InputStreamReader(in, charset.newDecoder()))
                    .setCharset(StandardCharsets.UTF_8)
                    .get();
        }
    }
}
