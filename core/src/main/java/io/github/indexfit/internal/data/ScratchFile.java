package io.github.indexfit.internal.data;

import io.github.indexfit.InvalidInputException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A temporary file that the operating system removes when it is closed, however the process ends. */
public final class ScratchFile implements AutoCloseable {
    private final Path folder;
    private final FileChannel channel;
    private long size;

    ScratchFile(Path folder, FileChannel channel) {
        this.folder = folder;
        this.channel = channel;
    }

    public static ScratchFile create() {
        return in(Path.of(System.getProperty("java.io.tmpdir")));
    }

    static ScratchFile in(Path folder) {
        try {
            Path path = Files.createTempFile(folder, "indexfit-", ".spool");
            return new ScratchFile(
                    folder,
                    FileChannel.open(
                            path,
                            StandardOpenOption.READ,
                            StandardOpenOption.WRITE,
                            StandardOpenOption.DELETE_ON_CLOSE));
        } catch (IOException e) {
            throw failure(folder, 0, e);
        }
    }

    /** Writes what remains in the buffer at the end of the file. */
    public void append(ByteBuffer bytes) {
        try {
            while (bytes.hasRemaining()) {
                size += channel.write(bytes, size);
            }
        } catch (IOException e) {
            throw failure(folder, size, e);
        }
    }

    public long size() {
        return size;
    }

    /** For reading by position. */
    public FileChannel channel() {
        return channel;
    }

    @Override
    public void close() {
        Reads.closeAfterReading(channel);
    }

    private static InvalidInputException failure(Path folder, long written, IOException cause) {
        return new InvalidInputException("The data need a temporary file in " + folder + ", but writing it failed"
                + (written == 0 ? "" : " after " + (written >> 20) + " MB") + ": " + FileErrors.reason(cause)
                + ". Free some space, name another folder with JAVA_OPTS=-Djava.io.tmpdir=FOLDER, "
                + "or give Java more memory with JAVA_OPTS=-Xmx.");
    }
}
