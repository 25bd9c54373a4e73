package io.github.indexfit.io.internal.cells;

import io.github.indexfit.InvalidInputException;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Decompresses gzip, within the limit on expansion. */
final class Gunzip extends GZIPInputStream {
    private final String name;
    private final Counted source;
    private long expanded;

    Gunzip(InputStream compressed, String name) throws IOException {
        this(new Counted(compressed), name);
    }

    private Gunzip(Counted source, String name) throws IOException {
        super(source, 1 << 14);
        this.source = source;
        this.name = name;
    }

    @Override
    public int read(byte[] bytes, int from, int length) throws IOException {
        try {
            int count = super.read(bytes, from, length);
            expanded += Math.max(0, count);
            Limits.checkExpansion(name, source.count, expanded);
            return count;
        } catch (EOFException | ZipException e) {
            throw new InvalidInputException(
                    name + " is a gzip file that is cut off or damaged. Copy or save it again.");
        }
    }

    private static final class Counted extends FilterInputStream {
        private long count;

        Counted(InputStream in) {
            super(in);
        }

        @Override
        public int read(byte[] bytes, int from, int length) throws IOException {
            int read = in.read(bytes, from, length);
            count += Math.max(0, read);
            return read;
        }

        /** Java looks for a further gzip member only if bytes are said to be available, which a pipe may deny. */
        @Override
        public int available() {
            return 1;
        }

        /** Leaves the stream open: its owner closes it, and it may be standard input. */
        @Override
        public void close() {}
    }
}
