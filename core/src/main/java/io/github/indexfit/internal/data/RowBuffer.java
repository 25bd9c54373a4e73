package io.github.indexfit.internal.data;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Gathers the features of a block, row by row, as a dense matrix or as sparse rows. */
public final class RowBuffer {
    /** With its feature's number, a value takes 12 bytes, so this many take about 1 MB. */
    private static final int FULL_VALUES = 87_000;

    private final int width;
    private final int[] categories;
    private boolean sparse;
    private boolean decided;
    private double[] values;
    private int[] features;
    private int[] starts = new int[1];
    private int rows;
    private int size;
    private boolean ordered = true;

    /** With room for this many values at first. */
    private RowBuffer(int width, int[] categories, boolean sparse, int room) {
        this.width = width;
        this.categories = categories;
        this.sparse = sparse;
        decided = true;
        values = new double[room];
        features = new int[sparse ? room : 0];
    }

    /** For a table's rows, whose storage {@link Block#capacity} first rows decide. */
    public static RowBuffer forTable(Schema schema, int width) {
        return forTable(schema, width, Integer.MAX_VALUE);
    }

    /** The same for a table of at most that many rows. */
    public static RowBuffer forTable(Schema schema, int width, int mostRows) {
        boolean maybeSparse = SparsePattern.pays(width, 0);
        RowBuffer buffer = new RowBuffer(
                width,
                categories(schema),
                maybeSparse,
                maybeSparse ? FULL_VALUES : Math.min(mostRows, Block.capacity(width)) * width);
        buffer.decided = !maybeSparse;
        return buffer;
    }

    /** For as many rows as a block has, of another width, without gaps in categories, and stored as the block is. */
    public static RowBuffer like(Block block, int width) {
        return of(width, block.isSparse(), block.rows(), block.start(block.rows()));
    }

    /** For this many rows without gaps in categories, which hold about this many values if they are sparse. */
    public static RowBuffer of(int width, boolean sparse, int rows, int values) {
        return new RowBuffer(width, new int[0], sparse, sparse ? values + rows : rows * width);
    }

    /** The same in the layout of a schema, whose categories may have gaps. */
    public static RowBuffer of(Schema schema, boolean sparse, int rows, int values) {
        int width = TableBuilder.width(schema);
        return new RowBuffer(width, categories(schema), sparse, sparse ? values + rows : rows * width);
    }

    private static int[] categories(Schema schema) {
        IntStream.Builder ends = IntStream.builder();
        int first = 0;
        for (Column column : schema.columns()) {
            int span = column.kind() == Column.Kind.CATEGORY ? column.levels().size() - 1 : 1;
            if (span > 1) {
                ends.add(first).add(first + span);
            }
            first += span;
        }
        return ends.build().toArray();
    }

    /** The most rows that a full block of a table can have. */
    public static int mostRows(int width) {
        return Block.capacity(SparsePattern.pays(width, 0) ? 1 : width);
    }

    public int rows() {
        return rows;
    }

    /** Whether the rows make a block of about 1 MB. That depends on the data alone, so every source cuts rows alike. */
    public boolean isFull() {
        return sparse ? decided && (size >= FULL_VALUES || rows == mostRows(width)) : rows == Block.capacity(width);
    }

    /** Sets a feature of the present row, at most once. A NaN at a category's first feature is a gap in all of them. */
    public void put(int feature, double value) {
        if (!sparse) {
            values[rows * width + feature] = value;
            if (Double.isNaN(value)) {
                Arrays.fill(
                        values,
                        rows * width + feature,
                        rows * width + SparsePattern.gapEnd(categories, feature),
                        value);
            }
        } else if (value != 0) {
            if (size == values.length) {
                values = Arrays.copyOf(values, 16 + size + size / 2);
                features = Arrays.copyOf(features, values.length);
            }
            ordered &= size == starts[rows] || features[size - 1] < feature;
            features[size] = feature;
            values[size++] = value;
        }
    }

    /** Adds a whole row. */
    public void add(FeatureRow row) {
        if (!sparse && row.features() == null) {
            System.arraycopy(row.values(), 0, values, rows * width, width);
        } else {
            if (!sparse) {
                Arrays.fill(values, rows * width, (rows + 1) * width, 0);
            }
            for (int at = 0; at < row.count(); at++) {
                put(row.feature(at), row.values()[at]);
                if (row.features() == null && Double.isNaN(row.values()[at])) {
                    at = SparsePattern.gapEnd(categories, at) - 1;
                }
            }
        }
        endRow();
    }

    /** Ends the present row, with the stored values of a block's row as its first features. Any shift is the caller's to carry over. */
    public void add(Block block, int i) {
        if (!sparse && !block.isSparse()) {
            System.arraycopy(block.values(), block.start(i), values, rows * width, block.width());
        } else {
            for (int at = block.start(i); at < block.start(i + 1); at++) {
                put(block.feature(i, at), block.values()[at]);
            }
        }
        endRow();
    }

    public void endRow() {
        if (!ordered) {
            sortRow();
        }
        rows++;
        if (sparse) {
            starts = rows < starts.length ? starts : Arrays.copyOf(starts, 2 * rows);
            starts[rows] = size;
        }
        if (!decided && rows == Block.capacity(width)) {
            decide();
        }
    }

    private void sortRow() {
        int first = starts[rows];
        double[] unsorted = Arrays.copyOfRange(values, first, size);
        long[] keys = new long[unsorted.length];
        for (int k = 0; k < keys.length; k++) {
            keys[k] = (long) features[first + k] << Integer.SIZE | k;
        }
        Arrays.sort(keys);
        for (int k = 0; k < keys.length; k++) {
            features[first + k] = (int) (keys[k] >>> Integer.SIZE);
            values[first + k] = unsorted[(int) keys[k]];
        }
        ordered = true;
    }

    private void decide() {
        decided = true;
        if (!SparsePattern.pays(width, (double) size / Math.max(1, rows))) {
            values = Arrays.copyOf(
                    fill(Block.of(0, rows, 0, values, values)).dense().values(), Block.capacity(width) * width);
            features = new int[0];
            sparse = false;
        }
    }

    /** A block with these features, and all else from one of as many rows. A full dense one shares the buffer's array. */
    public Block fill(Block others) {
        if (!decided) {
            decide();
        }
        int length = sparse ? size : rows * width;
        return others.withFeatures(
                !sparse && length == values.length ? values : Arrays.copyOf(values, length),
                width,
                sparse
                        ? new SparsePattern(
                                Arrays.copyOf(starts, rows + 1),
                                Arrays.copyOf(features, size),
                                categories,
                                new double[0])
                        : null);
    }

    /** Starts a new block of whole rows, in a new array if the last one is {@code kept}. */
    public void clear(boolean kept) {
        values = kept && !sparse ? new double[values.length] : values;
        rows = 0;
        size = 0;
    }
}
