package io.github.indexfit.io.internal.text;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.io.internal.cells.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Cuts a stream into runs of whole lines. A last line that has no line break is given one. */
final class LineChunker {
    private static final int RUN = 1 << 18;

    private final InputStream in;
    private final String name;
    private byte[] pending = new byte[0];
    private boolean ended;
    private int length;

    LineChunker(InputStream in, String name) {
        this.in = in;
        this.name = name;
    }

    /** Reads the next run into the buffer, or into a larger one, and returns the one that it used. */
    byte[] next(byte[] buffer) throws IOException {
        byte[] bytes = buffer.length > pending.length + RUN ? buffer : new byte[pending.length + RUN + RUN / 16];
        System.arraycopy(pending, 0, bytes, 0, pending.length);
        int filled = pending.length;
        int searched = 0;
        length = 0;
        while (length == 0) {
            if (filled > Limits.ROW_BYTES && searched > 0) {
                throw new InvalidInputException(name + " has a line of more than " + (Limits.ROW_BYTES >> 20)
                        + " MB, which is the limit. Check that it is a table with a line for each row.");
            }
            if (bytes.length <= filled + RUN) {
                bytes = Arrays.copyOf(bytes, filled + filled / 2 + RUN + 1);
            }
            int count = ended ? 0 : in.readNBytes(bytes, filled, RUN);
            filled += count;
            ended = count < RUN;
            if (ended) {
                if (filled > 0 && !Fields.isBreak(bytes[filled - 1])) {
                    bytes[filled++] = '\n';
                }
                length = filled;
                break;
            }
            length = afterLastBreak(bytes, searched, filled);
            searched = filled - 1;
        }
        pending = Arrays.copyOfRange(bytes, length, filled);
        return bytes;
    }

    /** The length of the latest run; 0 at the end. */
    int length() {
        return length;
    }

    boolean isExhausted() {
        return ended && pending.length == 0;
    }

    /** Whether all that is left has been read, and will be the next run. */
    boolean isSmall() {
        return ended;
    }

    /** Puts bytes back, to come before the next run. */
    void unread(byte[] bytes, int from, int to) {
        byte[] joined = new byte[to - from + pending.length];
        System.arraycopy(bytes, from, joined, 0, to - from);
        System.arraycopy(pending, 0, joined, to - from, pending.length);
        pending = joined;
    }

    /** A carriage return at the very end may be half of a line break. */
    private static int afterLastBreak(byte[] bytes, int from, int to) {
        for (int at = to - 1; at >= from; at--) {
            if (bytes[at] == '\n' || (bytes[at] == '\r' && at < to - 1)) {
                return at + 1;
            }
        }
        return 0;
    }
}
