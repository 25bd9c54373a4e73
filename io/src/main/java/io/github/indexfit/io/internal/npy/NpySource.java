package io.github.indexfit.io.internal.npy;

import io.github.indexfit.internal.data.Reads;
import io.github.indexfit.io.internal.cells.CellSource;
import io.github.indexfit.io.internal.cells.Cells;
import io.github.indexfit.io.internal.cells.Decimal;
import io.github.indexfit.io.internal.cells.Header;
import io.github.indexfit.io.internal.cells.Input;
import io.github.indexfit.io.internal.cells.NumberParser;
import io.github.indexfit.io.internal.cells.Pipeline;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Collections;
import java.util.List;

/** A table in a .npy file. NaN is a gap. */
public final class NpySource implements CellSource {
    private static final int CELLS = 1 << 15;

    /** In column order each column of a slab costs a read of its own, so slabs are larger. */
    private static final int CELLS_BY_COLUMN = 1 << 18;

    private final FileChannel channel;
    private final NpyHeader format;
    private final Header header;
    private final int threads;

    public NpySource(Input input, int threads) throws IOException {
        this.channel = input.channel();
        this.format = NpyHeader.ofTable(channel, input.name());
        this.header =
                new Header(input.name(), "row", false, List.of(), Collections.nCopies(format.columns(), Decimal.POINT));
        this.threads = threads;
    }

    @Override
    public Header header() {
        return header;
    }

    public long rows() {
        return format.rows();
    }

    public Slab newSlab() {
        return new Slab();
    }

    @Override
    public void scan(boolean[] wanted, Cells.Visitor visitor) throws IOException {
        new Pipeline<Slab>() {
            private long next;

            @Override
            protected Slab newPiece() {
                return newSlab();
            }

            @Override
            protected boolean fetch(Slab slab) {
                slab.first = next;
                next += slab.capacity;
                return slab.first < format.rows();
            }

            @Override
            protected void decode(Slab slab) throws IOException {
                slab.read(slab.first, format.rows());
            }

            @Override
            protected boolean deliver(Slab slab) {
                return visitor.visit(slab);
            }
        }.run(threads);
    }

    /** One thread's window on the rows. */
    public final class Slab implements Cells {
        private final int columns = format.columns();
        private final int capacity =
                (int) Math.max(1, Math.min(format.rows(), (format.byColumn() ? CELLS_BY_COLUMN : CELLS) / columns));
        private final double[] numbers = new double[capacity * columns];
        private final ByteBuffer bytes =
                ByteBuffer.allocateDirect(numbers.length * format.size()).order(format.order());
        private long first;
        private int rows;

        /** Reads as many as fit of the rows from {@code from} up to {@code to}. */
        public void read(long from, long to) throws IOException {
            first = from;
            rows = (int) Math.min(capacity, to - from);
            int size = format.size();
            if (format.byColumn()) {
                for (int column = 0; column < columns; column++) {
                    ByteBuffer part = bytes.slice(column * rows * size, rows * size);
                    Reads.readFully(channel, part, format.start() + (column * format.rows() + from) * size);
                    convert(column * rows, rows, column, columns);
                }
                return;
            }
            Reads.readFully(
                    channel, bytes.clear().limit(rows * columns * size), format.start() + from * columns * size);
            if (format.kind() == 'f' && size == Double.BYTES) {
                bytes.asDoubleBuffer().get(numbers, 0, rows * columns);
            } else {
                convert(0, rows * columns, 0, 1);
            }
        }

        private void convert(int from, int count, int to, int stride) {
            for (int k = 0; k < count; k++) {
                numbers[to + k * stride] = format.number(bytes, from + k);
            }
        }

        @Override
        public int rows() {
            return rows;
        }

        @Override
        public double[] numbers() {
            return numbers;
        }

        @Override
        public String text(int row, int column) {
            if (format.kind() == 'f') {
                return NumberParser.text(numbers[row * columns + column]);
            }
            long value = format.integer(bytes, format.byColumn() ? column * rows + row : row * columns + column);
            return format.kind() == 'u' ? Long.toUnsignedString(value) : Long.toString(value);
        }

        @Override
        public long line(int row) {
            return first + row + 1;
        }
    }
}
