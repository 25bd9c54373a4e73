package io.github.indexfit.io.internal.cells;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Reads;
import io.github.indexfit.internal.data.ScratchFile;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a file, a pipe or standard input, decompressed if they are gzip. A pipe can be read only once, so it is
 * copied to memory or to a temporary file if a second reading may be needed.
 */
public final class Input implements AutoCloseable {
    private static final int PEEK = 1024;
    private static final int KEPT_IN_MEMORY = 4 << 20;

    private final String name;
    private final List<Closeable> opened = new ArrayList<>();
    private @Nullable FileChannel file;
    private boolean gzipped;
    private @Nullable InputStream unread;
    private byte @Nullable [] kept;
    private byte[] start = new byte[0];

    private Input(String name) {
        this.name = name;
    }

    /**
     * Opens a file or a pipe, or standard input when the path is null.
     *
     * @param again whether {@link #open} may be called more than once
     */
    public static Input of(@Nullable Path path, String name, boolean again) throws IOException {
        Input input = new Input(name);
        try {
            input.begin(path, again);
            return input;
        } catch (IOException | RuntimeException e) {
            input.close();
            throw e;
        }
    }

    private void begin(@Nullable Path path, boolean again) throws IOException {
        InputStream raw;
        if (path == null) {
            raw = System.in;
        } else if (Files.isRegularFile(path)) {
            file = own(FileChannel.open(path));
            raw = new ChannelStream(file, 0);
        } else if (Files.exists(path)) {
            raw = own(new FileInputStream(path.toFile()));
        } else {
            throw new NoSuchFileException(name);
        }
        InputStream bytes = peek(raw);
        gzipped = startsWith(0x1F, 0x8B);
        if (gzipped) {
            bytes = peek(own(new Gunzip(bytes, name)));
        }
        if (start.length == 0) {
            throw new InvalidInputException(name + " is empty. Check the program that wrote it.");
        }
        unread = bytes;
        if (again && file == null) {
            byte[] first = bytes.readNBytes(KEPT_IN_MEMORY);
            if (first.length < KEPT_IN_MEMORY) {
                kept = first;
                unread = null;
            } else {
                copyToFile(new SequenceInputStream(new ByteArrayInputStream(first), bytes));
            }
        }
    }

    private InputStream peek(InputStream in) throws IOException {
        PushbackInputStream stream = new PushbackInputStream(in, PEEK);
        start = stream.readNBytes(PEEK);
        stream.unread(start);
        return stream;
    }

    /** How messages name it. */
    public String name() {
        return name;
    }

    /** The first kilobyte. */
    public byte[] start() {
        return start;
    }

    public boolean startsWith(int... bytes) {
        byte[] magic = new byte[bytes.length];
        for (int i = 0; i < bytes.length; i++) {
            magic[i] = (byte) bytes[i];
        }
        return start.length >= magic.length && Arrays.equals(start, 0, magic.length, magic, 0, magic.length);
    }

    /** The bytes from their start. Closing this input closes the stream. */
    public InputStream open() throws IOException {
        InputStream first = unread;
        unread = null;
        if (first != null) {
            return first;
        }
        if (kept != null) {
            return new ByteArrayInputStream(kept);
        }
        if (file == null) {
            throw new IllegalStateException(name + " was opened to be read once");
        }
        return gzipped ? own(new Gunzip(new ChannelStream(file, 0), name)) : new ChannelStream(file, 0);
    }

    /** The bytes, for reading by position. */
    public FileChannel channel() throws IOException {
        return file == null || gzipped ? copyToFile(open()) : file;
    }

    private FileChannel copyToFile(InputStream in) throws IOException {
        ScratchFile scratch = ScratchFile.create();
        FileChannel copy = own(scratch.channel());
        byte[] buffer = new byte[1 << 16];
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
            scratch.append(ByteBuffer.wrap(buffer, 0, count));
        }
        file = copy;
        gzipped = false;
        unread = null;
        return copy;
    }

    private <C extends Closeable> C own(C resource) {
        opened.add(resource);
        return resource;
    }

    @Override
    public void close() {
        for (Closeable resource : opened) {
            Reads.closeAfterReading(resource);
        }
    }
}
