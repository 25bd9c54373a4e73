package io.github.indexfit.io.internal.parquet;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Reads;
import io.github.indexfit.io.internal.cells.ChannelStream;
import io.github.indexfit.io.internal.cells.ForeignFormat;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.jspecify.annotations.Nullable;

/** One Parquet file: a path that is opened when needed, or a channel that is open already. */
final class Part implements AutoCloseable {
    private static final int MAGIC = 'P' | 'A' << 8 | 'R' << 16 | '1' << 24;
    private static final int ENCRYPTED_MAGIC = 'P' | 'A' << 8 | 'R' << 16 | 'E' << 24;
    private static final int TAIL = 8;

    final String name;

    /** The values that the folders above it give to its rows, by column. */
    final Map<String, String> partition;

    private final @Nullable Path path;
    private @Nullable FileChannel channel;

    Part(String name, @Nullable Path path, @Nullable FileChannel channel, Map<String, String> partition) {
        this.partition = partition;
        this.name = name;
        this.path = path;
        this.channel = channel;
    }

    FileChannel channel() throws IOException {
        if (channel == null) {
            channel = FileChannel.open(Objects.requireNonNull(path));
        }
        return channel;
    }

    /** A file ends with its footer, the footer's length and PAR1. */
    ParquetMetadata footer() throws IOException {
        long end = channel().size() - TAIL;
        if (end < Integer.BYTES) {
            throw damaged();
        }
        ByteBuffer tail = ByteBuffer.allocate(TAIL).order(ByteOrder.LITTLE_ENDIAN);
        Reads.readFully(channel(), tail, end);
        int length = tail.getInt();
        int magic = tail.getInt();
        if (magic == ENCRYPTED_MAGIC) {
            throw ForeignFormat.ENCRYPTED_PARQUET.refusal(name);
        }
        if (magic != MAGIC || length <= 0 || length > end) {
            throw damaged();
        }
        try {
            BufferedInputStream in = new BufferedInputStream(new ChannelStream(channel(), end - length));
            FileMetaData stored = Util.readFileMetaData(in);
            if (stored.isSetEncryption_algorithm()) {
                throw ForeignFormat.ENCRYPTED_PARQUET.refusal(name);
            }
            return new ParquetMetadataConverter().fromParquetMetadata(stored);
        } catch (InvalidInputException e) {
            throw e;
        } catch (IOException | RuntimeException | StackOverflowError e) {
            throw damaged();
        }
    }

    InvalidInputException damaged() {
        return new InvalidInputException(
                name + " is a Parquet file that is cut off or damaged. Copy or write it again.");
    }

    /** Closes what this part opened. It can be opened again. */
    @Override
    public void close() {
        if (path != null && channel != null) {
            Reads.closeAfterReading(channel);
            channel = null;
        }
    }
}
