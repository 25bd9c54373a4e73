package io.github.indexfit.internal.data;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Small steps of input and output, and their failures in words. */
public final class FileErrors {
    private FileErrors() {}

    /** The cause, without the path, as a phrase that can follow a colon. */
    public static String reason(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "there is no such file or folder";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission is denied";
        }
        String reason = failure instanceof FileSystemException named ? named.getReason() : failure.getMessage();
        if (reason == null) {
            return "the system gave no reason";
        }
        return reason.contains("No space left") || reason.contains("not enough space") ? "the disk is full" : reason;
    }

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
