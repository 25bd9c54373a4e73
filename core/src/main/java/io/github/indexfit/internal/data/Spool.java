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

    /** A sparse block has the categories of its pattern, and a dense one null. */
    private record Entry(
            long position,
            long firstRow,
            int rows,
            boolean weights,
            boolean offsets,
            boolean groups,
            boolean lines,
            boolean counts,
            int otherLabels,
            int values,
            int @Nullable [] categories) {}

    Spool(ScratchFile file, int width) {
        this.file = file;
        this.width = width;
    }

    void add(Block block) {
        int count = block.rows();
        SparsePattern pattern = block.pattern();
        entries.add(new Entry(
                file.size(),
                block.firstRow(),
                count,
                block.weights() != null,
                block.offsets() != null,
                block.groups() != null,
                block.lines() != null,
                block.counts() != null,
                block.otherLabels().length,
                block.start(count),
                pattern == null ? null : pattern.categories()));
        if (pattern != null) {
            write(pattern.starts(), count + 1);
            write(pattern.features(), block.start(count));
        }
        write(block.values(), block.start(count));
        write(block.y(), count);
        write(block.weights(), count);
        write(block.offsets(), count);
        write(block.groups(), count);
        write(block.lines(), count);
        write(block.counts(), count);
        for (double[] labels : block.otherLabels()) {
            write(labels, count);
        }
        rows += count;
    }

    private void write(double @Nullable [] values, int count) {
        for (int from = 0; values != null && from < count; from += STEP) {
            int length = Math.min(STEP, count - from);
            outgoing.clear().asDoubleBuffer().put(values, from, length);
            file.append(outgoing.limit(length * Double.BYTES));
        }
    }

    private void write(int[] values, int count) {
        for (int from = 0; from < count; from += STEP) {
            int length = Math.min(STEP, count - from);
            outgoing.clear().asIntBuffer().put(values, from, length);
            file.append(outgoing.limit(length * Integer.BYTES));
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
        private final int capacity = RowBuffer.mostRows(width);
        private final ByteBuffer buffer = newBuffer();
        private double[] x = new double[0];
        private int[] features = new int[0];
        private final int[] starts = new int[capacity + 1];
        private final double[] y = new double[capacity];
        private final double[] weights = new double[capacity];
        private final double[] offsets = new double[capacity];
        private final long[] groups = new long[capacity];
        private final long[] lines = new long[capacity];
        private final double[] counts = new double[capacity];
        private double[][] others = {};
        private long position;

        Block read(Entry entry) {
            int count = entry.rows();
            position = entry.position();
            x = x.length < entry.values() ? new double[entry.values()] : x;
            SparsePattern pattern = null;
            if (entry.categories() != null) {
                features = features.length < entry.values() ? new int[entry.values()] : features;
                pattern = new SparsePattern(
                        fill(starts, count + 1), fill(features, entry.values()), entry.categories(), new double[0]);
            }
            return new Block(
                    entry.firstRow(),
                    count,
                    width,
                    fill(x, entry.values()),
                    fill(y, count),
                    entry.weights() ? fill(weights, count) : null,
                    entry.offsets() ? fill(offsets, count) : null,
                    entry.groups() ? fill(groups, count) : null,
                    entry.lines() ? fill(lines, count) : null,
                    entry.counts() ? fill(counts, count) : null,
                    pattern,
                    otherLabels(entry));
        }

        private double[][] otherLabels(Entry entry) {
            others = others.length == entry.otherLabels() ? others : new double[entry.otherLabels()][capacity];
            for (double[] labels : others) {
                fill(labels, entry.rows());
            }
            return others;
        }

        private double[] fill(double[] values, int count) {
            for (int from = 0; from < count; from += STEP) {
                int length = Math.min(STEP, count - from);
                next(length * Double.BYTES).asDoubleBuffer().get(values, from, length);
            }
            return values;
        }

        private long[] fill(long[] values, int count) {
            for (int from = 0; from < count; from += STEP) {
                int length = Math.min(STEP, count - from);
                next(length * Long.BYTES).asLongBuffer().get(values, from, length);
            }
            return values;
        }

        private int[] fill(int[] values, int count) {
            for (int from = 0; from < count; from += STEP) {
                int length = Math.min(STEP, count - from);
                next(length * Integer.BYTES).asIntBuffer().get(values, from, length);
            }
            return values;
        }

        private ByteBuffer next(int bytes) {
            try {
                Reads.readFully(file.channel(), buffer.clear().limit(bytes), position);
            } catch (IOException e) {
                throw new UncheckedIOException("Cannot read the data back from their temporary file", e);
            }
            position += buffer.limit();
            return buffer;
        }
    }
}
