package io.github.indexfit.io.internal.parquet;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Reads;
import io.github.indexfit.io.internal.cells.ChannelStream;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.jspecify.annotations.Nullable;

/** One Parquet file: a path that is opened when needed, or a channel that is open already. */
final class Part implements AutoCloseable {
    private static final int MAGIC = 'P' | 'A' << 8 | 'R' << 16 | '1' << 24;
    private static final int TAIL = 8;

    final String name;
    private final @Nullable Path path;
    private @Nullable FileChannel channel;

    Part(String name, @Nullable Path path, @Nullable FileChannel channel) {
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
        if (tail.getInt() != MAGIC || length <= 0 || length > end) {
            throw damaged();
        }
        try {
            BufferedInputStream in = new BufferedInputStream(new ChannelStream(channel(), end - length));
            return new ParquetMetadataConverter().fromParquetMetadata(Util.readFileMetaData(in));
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
