package io.github.indexfit.io.internal.cells;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** Reads a file from a position of its own, so that many streams can share one channel. Closing it does nothing. */
public final class ChannelStream extends InputStream {
    /** Java keeps a native buffer as large as a thread's largest read. */
    private static final int MOST_AT_ONCE = 1 << 18;

    private final FileChannel channel;
    private long position;

    public ChannelStream(FileChannel channel, long position) {
        this.channel = channel;
        this.position = position;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] bytes, int from, int length) throws IOException {
        int count = channel.read(ByteBuffer.wrap(bytes, from, Math.min(length, MOST_AT_ONCE)), position);
        position += Math.max(0, count);
        return count;
    }
}
