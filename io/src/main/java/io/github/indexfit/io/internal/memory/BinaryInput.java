package io.github.indexfit.io.internal.memory;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ReadableByteChannel;
import java.nio.charset.StandardCharsets;

/** Lines of UTF-8 and little-endian numbers from a channel. Each method throws {@link EOFException} at its end. */
public final class BinaryInput {
    private static final int BUFFER = 1 << 18;

    private final ReadableByteChannel channel;
    private final ByteBuffer buffer =
            ByteBuffer.allocateDirect(BUFFER).order(ByteOrder.LITTLE_ENDIAN).limit(0);

    public BinaryInput(ReadableByteChannel channel) {
        this.channel = channel;
    }

    public String line() throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        while (available(1) > 0) {
            byte next = buffer.get();
            if (next == '\n') {
                break;
            }
            line.write(next);
        }
        return line.toString(StandardCharsets.UTF_8);
    }

    double[] doubles(int length) throws IOException {
        double[] values = new double[length];
        for (int done = 0; done < length; ) {
            int count = Math.min(length - done, available(Double.BYTES));
            buffer.asDoubleBuffer().get(values, done, count);
            buffer.position(buffer.position() + count * Double.BYTES);
            done += count;
        }
        return values;
    }

    int[] integers(int length) throws IOException {
        int[] values = new int[length];
        for (int done = 0; done < length; ) {
            int count = Math.min(length - done, available(Integer.BYTES));
            buffer.asIntBuffer().get(values, done, count);
            buffer.position(buffer.position() + count * Integer.BYTES);
            done += count;
        }
        return values;
    }

    /** How many values of that size the buffer holds, once it holds one. */
    private int available(int size) throws IOException {
        while (buffer.remaining() < size) {
            int count = channel.read(buffer.compact());
            buffer.flip();
            if (count < 0) {
                throw new EOFException();
            }
        }
        return buffer.remaining() / size;
    }
}
