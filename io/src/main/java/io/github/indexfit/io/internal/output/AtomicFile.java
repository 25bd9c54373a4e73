package io.github.indexfit.io.internal.output;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.FileErrors;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;

/**
 * Writes a file beside its destination and renames it into place, so that it appears whole or not at all. A symbolic
 * link is followed and kept. A device or a pipe, such as /dev/stdout, is written to directly.
 */
public final class AtomicFile {
    private static final int MOST_LINKS = 40;
    private static final int BUFFER = 1 << 16;

    private AtomicFile() {}

    /** Writes a file's bytes. It may close the stream, and must flush any writer that it puts around it. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /** Refuses a path that cannot be written, before any work is spent on its content. It changes nothing. */
    public static void checkWritable(Path path) {
        if (Files.isDirectory(path)) {
            throw refusal(path, "it is a folder. Give the name of a file");
        }
        if (descriptor(path) > 0) {
            return;
        }
        if (Files.exists(path) && !Files.isWritable(path)) {
            throw refusal(path, "it is read-only. Choose another name, or allow writing");
        }
        if (!isStream(path)) {
            Path folder = destination(path).getParent();
            if (folder == null || !Files.isDirectory(folder)) {
                throw refusal(path, "the folder " + folder + " does not exist. Create it, or choose another");
            }
            if (!Files.isWritable(folder)) {
                throw refusal(path, "the folder " + folder + " is read-only. Choose another");
            }
        }
    }

    public static void write(Path path, byte[] bytes) {
        write(path, out -> out.write(bytes));
    }

    /** If the content throws, or the process is interrupted, any earlier file stays as it was. */
    public static void write(Path path, Content content) {
        checkWritable(path);
        try {
            if (descriptor(path) > 0) {
                // Opening the path again would write over whatever else is redirected to the same file.
                fill(new FileOutputStream(descriptor(path) == 1 ? FileDescriptor.out : FileDescriptor.err), content);
            } else if (isStream(path)) {
                try (OutputStream out = Files.newOutputStream(path, StandardOpenOption.APPEND)) {
                    fill(out, content);
                }
            } else {
                replace(destination(path), content);
            }
        } catch (IOException e) {
            throw failure(path, e);
        } catch (UncheckedIOException e) {
            throw failure(
                    path,
                    new IOException(e.getCause() == null ? null : e.getCause().getMessage(), e));
        }
    }

    private static InvalidInputException failure(Path path, IOException cause) {
        return refusal(path, FileErrors.reason(cause) + ". Put that right, or choose another place");
    }

    private static void replace(Path destination, Content content) throws IOException {
        Path draft = destination.resolveSibling(".indexfit-" + Long.toHexString(System.nanoTime()) + ".tmp");
        draft.toFile().deleteOnExit();
        FileChannel channel = FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        try {
            try (channel) {
                keepPermissions(destination, draft);
                fill(Channels.newOutputStream(channel), content);
                channel.force(false);
            }
            Files.move(draft, destination, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static void keepPermissions(Path old, Path draft) throws IOException {
        if (Files.exists(old) && Files.getFileAttributeView(old, PosixFileAttributeView.class) != null) {
            Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(old));
        }
    }

    private static void fill(OutputStream out, Content content) throws IOException {
        OutputStream buffered = new BufferedOutputStream(out, BUFFER) {
            @Override
            public void close() throws IOException {
                flush();
            }
        };
        content.writeTo(buffered);
        buffered.flush();
    }

    /** 1 for standard output, 2 for standard error, else 0. */
    private static int descriptor(Path path) {
        return switch (path.toString()) {
            case "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1" -> 1;
            case "/dev/stderr", "/dev/fd/2", "/proc/self/fd/2" -> 2;
            default -> 0;
        };
    }

    private static boolean isStream(Path path) {
        return Files.exists(path) && !Files.isRegularFile(path);
    }

    /** The end of a chain of links, which need not exist yet. */
    public static Path destination(Path path) {
        Path end = path.toAbsolutePath();
        try {
            for (int links = 0; Files.isSymbolicLink(end); links++) {
                if (links == MOST_LINKS) {
                    throw refusal(path, "its symbolic links form a loop. Choose another name");
                }
                end = end.resolveSibling(Files.readSymbolicLink(end));
            }
        } catch (IOException e) {
            throw refusal(path, FileErrors.reason(e) + ". Choose another name");
        }
        return end;
    }

    private static InvalidInputException refusal(Path path, String causeAndRemedy) {
        return new InvalidInputException("Cannot write " + path + ": " + causeAndRemedy + ".");
    }
}
