package io.github.indexfit.io.internal.text;

import com.ibm.icu.text.CharsetDetector;
import com.ibm.icu.text.CharsetMatch;
import io.github.indexfit.io.internal.cells.Input;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A text as UTF-8. ASCII needs no decoding, so the character set is chosen where the first other byte comes, however
 * late that is, and a file without one loads no library.
 */
final class Utf8Stream extends InputStream {
    /** Stands for bytes that are not valid in the character set. Unicode keeps it out of all text. */
    static final char INVALID = '\uFFFF';

    private static final long HIGH_BITS = 0x8080808080808080L;

    private InputStream in;
    private @Nullable Charset charset;

    Utf8Stream(Input input, @Nullable String given) throws IOException {
        in = input.open();
        byte[] start = input.start();
        // UTF-16 and UTF-32 spell ASCII with zeros.
        if (given != null || start[0] == 0 || (start.length > 1 && start[1] == 0)) {
            decodeRest(given);
        }
    }

    /** Gives {@link #INVALID} for bytes that it cannot decode, so that the reader can name their line and column. */
    static CharsetDecoder decoder(Charset charset) {
        return charset.newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith(String.valueOf(INVALID));
    }

    /** Null while all was ASCII. */
    @Nullable
    Charset charset() {
        return charset;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] bytes, int from, int length) throws IOException {
        int count = in.read(bytes, from, length);
        int ascii = charset == null && count > 0 ? asciiLength(bytes, from, count) : count;
        if (ascii == count) {
            return count;
        }
        in = new SequenceInputStream(
                new ByteArrayInputStream(Arrays.copyOfRange(bytes, from + ascii, from + count)), in);
        decodeRest(null);
        return ascii > 0 ? ascii : in.read(bytes, from, length);
    }

    private static int asciiLength(byte[] bytes, int from, int count) {
        ByteBuffer words = ByteBuffer.wrap(bytes);
        int at = 0;
        while (at + Long.BYTES <= count && (words.getLong(from + at) & HIGH_BITS) == 0) {
            at += Long.BYTES;
        }
        while (at < count && bytes[from + at] >= 0) {
            at++;
        }
        return at;
    }

    private void decodeRest(@Nullable String given) throws IOException {
        Decoding decoding = Decoding.of(in, given);
        in = decoding.utf8();
        charset = decoding.charset();
    }

    /** Apart, so that its libraries are loaded only when they are needed. */
    private record Decoding(Charset charset, InputStream utf8) {
        private static final int SAMPLE = 1 << 12;

        /** ICU's confidence in UTF-8 that has a few invalid bytes. Text in other sets gets 15 at most. */
        private static final int LIKELY = 25;

        static Decoding of(InputStream raw, @Nullable String given) throws IOException {
            BOMInputStream marked = BOMInputStream.builder()
                    .setInputStream(raw)
                    .setByteOrderMarks(
                            ByteOrderMark.UTF_8,
                            ByteOrderMark.UTF_16LE,
                            ByteOrderMark.UTF_16BE,
                            ByteOrderMark.UTF_32LE,
                            ByteOrderMark.UTF_32BE)
                    .get();
            String known = marked.hasBOM() ? marked.getBOMCharsetName() : given;
            byte[] sample = marked.readNBytes(SAMPLE);
            Charset charset = Charset.forName(
                    known == null
                            ? detect(sample, "windows-1252")
                            : known.equals("UTF-16") ? detect(sample, known) : known);
            InputStream bytes = new SequenceInputStream(new ByteArrayInputStream(sample), marked);
            // Recoding UTF-8 to itself would make reading take a third longer.
            return new Decoding(
                    charset,
                    charset.equals(StandardCharsets.UTF_8)
                            ? bytes
                            : ReaderInputStream.builder()
                                    .setReader(new InputStreamReader(bytes, decoder(charset)))
                                    .setCharset(StandardCharsets.UTF_8)
                                    .get());
        }

        /**
         * Only the forms of Unicode can be told by their bytes. ICU tells the others by words, which a table lacks: its
         * first choice misread 15 of 30 tables in Windows-1252.
         */
        private static String detect(byte[] sample, String otherwise) {
            for (CharsetMatch match : new CharsetDetector().setText(sample).detectAll()) {
                if (match.getName().startsWith("UTF") && match.getConfidence() >= LIKELY) {
                    return match.getName();
                }
            }
            return otherwise;
        }
    }
}
