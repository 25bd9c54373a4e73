package io.github.indexfit.internal.data;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Blocks in a temporary file, each as its arrays one after another. All are added before any is read. */
final class Spool implements BlockStore {
    /** Numbers moved at a time: few enough to stay in the cache between the two copies. */
    private static final int STEP = 1 << 14;

    private final ScratchFile file;
    private final int width;
    private final List<Entry> entries = new ArrayList<>();
    private final ByteBuffer outgoing = newBuffer();
    private long rows;

    @SuppressWarnings("ThreadLocalUsage") // the arrays have this spool's width, and must go when it goes
    private final ThreadLocal<Reader> readers = ThreadLocal.withInitial(Reader::new);

    private record Entry(
            long position,
            long firstRow,
            int rows,
            boolean weights,
            boolean offsets,
            boolean groups,
            boolean lines,
            boolean counts) {}

    Spool(ScratchFile file, int width) {
        this.file = file;
        this.width = width;
    }

    void add(Block block) {
        int count = block.rows();
        entries.add(new Entry(
                file.size(),
                block.firstRow(),
                count,
                block.weights() != null,
                block.offsets() != null,
                block.groups() != null,
                block.lines() != null,
                block.counts() != null));
        write(block.x(), count * width);
        write(block.y(), count);
        write(block.weights(), count);
        write(block.offsets(), count);
        write(block.groups(), count);
        write(block.lines(), count);
        write(block.counts(), count);
        rows += count;
    }

    private void write(double @Nullable [] values, int count) {
        for (int from = 0; values != null && from < count; from += STEP) {
            int length = Math.min(STEP, count - from);
            outgoing.clear().asDoubleBuffer().put(values, from, length);
            file.append(outgoing.limit(length * Double.BYTES));
        }
    }

    private void write(long @Nullable [] values, int count) {
        for (int from = 0; values != null && from < count; from += STEP) {
            int length = Math.min(STEP, count - from);
            outgoing.clear().asLongBuffer().put(values, from, length);
            file.append(outgoing.limit(length * Long.BYTES));
        }
    }

    @Override
    public int blockCount() {
        return entries.size();
    }

    @Override
    public long rowCount() {
        return rows;
    }

    @Override
    public int width() {
        return width;
    }

    @Override
    public Block block(int index) {
        Reader reader = readers.get();
        return Workers.onPoolThread(() -> reader.read(entries.get(index)));
    }

    @Override
    public boolean readsFile() {
        return true;
    }

    @Override
    public void close() {
        readers.remove();
        file.close();
    }

    private static ByteBuffer newBuffer() {
        return ByteBuffer.allocateDirect(STEP * Double.BYTES).order(ByteOrder.nativeOrder());
    }

    /** One thread's arrays, which each block that it reads overwrites. */
    private final class Reader {
        private final int capacity = Block.capacity(width);
        private final ByteBuffer buffer = newBuffer();
        private final double[] x = new double[capacity * width];
        private final double[] y = new double[capacity];
        private final double[] weights = new double[capacity];
        private final double[] offsets = new double[capacity];
        private final long[] groups = new long[capacity];
        private final long[] lines = new long[capacity];
        private final double[] counts = new double[capacity];
        private long position;

        Block read(Entry entry) {
            int count = entry.rows();
            position = entry.position();
            return new Block(
                    entry.firstRow(),
                    count,
                    width,
                    fill(x, count * width),
                    fill(y, count),
                    entry.weights() ? fill(weights, count) : null,
                    entry.offsets() ? fill(offsets, count) : null,
                    entry.groups() ? fill(groups, count) : null,
                    entry.lines() ? fill(lines, count) : null,
                    entry.counts() ? fill(counts, count) : null);
        }

        private double[] fill(double[] values, int count) {
            for (int from = 0; from < count; from += STEP) {
                int length = Math.min(STEP, count - from);
                next(length).asDoubleBuffer().get(values, from, length);
            }
            return values;
        }

        private long[] fill(long[] values, int count) {
            for (int from = 0; from < count; from += STEP) {
                int length = Math.min(STEP, count - from);
                next(length).asLongBuffer().get(values, from, length);
            }
            return values;
        }

        private ByteBuffer next(int numbers) {
            try {
                Reads.readFully(file.channel(), buffer.clear().limit(numbers * Long.BYTES), position);
            } catch (IOException e) {
                throw new UncheckedIOException("Cannot read the data back from their temporary file", e);
            }
            position += buffer.limit();
            return buffer;
        }
    }
}
