package io.github.indexfit.internal.data;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** Helpers for reading and closing files. */
public final class Reads {
    private Reads() {}

    /** Closes something whose content is no longer wanted, so that a failure to close loses nothing. */
    public static void closeAfterReading(Closeable source) {
        try {
            source.close();
        } catch (IOException ignored) {
            // Reporting it would hide the result, or the error that is on its way to the user.
        }
    }

    /** Fills the buffer from a position, and flips it. */
    public static void readFully(FileChannel channel, ByteBuffer buffer, long position) throws IOException {
        while (buffer.hasRemaining()) {
            if (channel.read(buffer, position + buffer.position()) < 0) {
                throw new EOFException("the file ends too early");
            }
        }
        buffer.flip();
    }
}
