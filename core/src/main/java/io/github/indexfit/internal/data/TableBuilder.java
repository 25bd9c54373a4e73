package io.github.indexfit.internal.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Cuts rows into blocks of about 1 MB, dense or sparse, and moves them to a temporary file once they outgrow their share
 * of the heap. The blocks are the same either way. Closing it discards whatever {@link #build} has not handed over.
 */
public final class TableBuilder implements AutoCloseable {
    private static final double HEAP_SHARE = 0.4;
    private static final long MEGABYTE = 1 << 20;

    private final int width;
    private final long budget;
    private final @Nullable Supplier<ScratchFile> scratch;
    private final List<Block> blocks = new ArrayList<>();
    private @Nullable Spool spool;
    private long held;
    private long firstRow;

    private int rows;
    private final RowBuffer x;
    private final double[] y;
    private final double[][] otherLabels;
    private final double @Nullable [] weights;
    private final double @Nullable [] offsets;
    private final long @Nullable [] groups;
    private final double @Nullable [] counts;
    private final long[] lines;

    /** The schema says how wide a row is, and whether it has a weight, an offset, a group and a count. */
    public TableBuilder(Schema schema) {
        this(schema, budget(), null);
    }

    TableBuilder(Schema schema, long budget, @Nullable Supplier<ScratchFile> scratch) {
        this.width = width(schema);
        int capacity = RowBuffer.mostRows(width);
        this.budget = budget;
        this.scratch = scratch;
        x = RowBuffer.forTable(schema, width);
        y = new double[capacity];
        otherLabels = new double[schema.otherTargets().size()][capacity];
        weights = schema.weighsRows() ? new double[capacity] : null;
        offsets = schema.offset() == null ? null : new double[capacity];
        groups = schema.group() == null ? null : new long[capacity];
        counts = schema.counts() == null ? null : new double[capacity];
        lines = new long[capacity];
    }

    /** Whether that many plain rows would stay on the heap. */
    public static boolean fitsInMemory(long rows, int width) {
        int capacity = Block.capacity(width);
        return (double) rows / capacity * footprint(capacity, (long) Double.BYTES * capacity * width, 0)
                <= (double) budget();
    }

    private static long budget() {
        return (long) (HEAP_SHARE * (double) Runtime.getRuntime().maxMemory());
    }

    /** The number of features, without building their names. */
    public static int width(Schema schema) {
        int width = 0;
        for (Column column : schema.columns()) {
            width += column.kind() == Column.Kind.CATEGORY ? column.levels().size() - 1 : 1;
        }
        return width;
    }

    /** Adds a row. What the schema has no column for is ignored. */
    public void add(double[] features, double label, double weight, double offset, long group, long line) {
        add(FeatureRow.whole(features), label, weight, 1, offset, group, line);
    }

    /** Sets the responses after the first, for the row that is added next. */
    public void setOtherLabels(double[] labels) {
        for (int k = 0; k < otherLabels.length; k++) {
            otherLabels[k][rows] = labels[k];
        }
    }

    /** Adds a row that stands for {@code count} equal ones, each of this weight. */
    public void add(
            FeatureRow features, double label, double weight, double count, double offset, long group, long line) {
        x.add(features);
        y[rows] = label;
        if (weights != null) {
            weights[rows] = weight * count;
        }
        if (counts != null) {
            counts[rows] = count;
        }
        if (offsets != null) {
            offsets[rows] = offset;
        }
        if (groups != null) {
            groups[rows] = group;
        }
        lines[rows] = line;
        rows++;
        if (x.isFull()) {
            cut();
        }
    }

    /** The rows so far. The caller now owns any temporary file, and closes the store to release it. */
    public BlockStore build() {
        if (rows > 0) {
            cut();
        }
        BlockStore store = spool == null ? BlockStore.inMemory(blocks, width) : spool;
        spool = null;
        return store;
    }

    @Override
    public void close() {
        if (spool != null) {
            spool.close();
        }
    }

    private void cut() {
        Block block = new Block(
                firstRow,
                rows,
                width,
                new double[0],
                Arrays.copyOf(y, rows),
                weights == null ? null : Arrays.copyOf(weights, rows),
                offsets == null ? null : Arrays.copyOf(offsets, rows),
                groups == null ? null : Arrays.copyOf(groups, rows),
                linesFollowRows() ? null : Arrays.copyOf(lines, rows),
                counts == null ? null : Arrays.copyOf(counts, rows));
        keep(x.fill(block.withOtherLabels(Arrays.stream(otherLabels)
                .map(labels -> Arrays.copyOf(labels, rows))
                .toArray(double[][]::new))));
        x.clear(spool == null);
        firstRow += rows;
        rows = 0;
    }

    private boolean linesFollowRows() {
        for (int i = 0; i < rows; i++) {
            if (lines[i] != firstRow + i + 1) {
                return false;
            }
        }
        return true;
    }

    private void keep(Block block) {
        if (spool != null) {
            spool.add(block);
            return;
        }
        blocks.add(block);
        held += footprint(
                rows,
                (long) (Double.BYTES + (block.isSparse() ? Integer.BYTES : 0)) * block.start(rows),
                otherLabels.length
                        + (weights == null ? 0 : 1)
                        + (offsets == null ? 0 : 1)
                        + (groups == null ? 0 : 1)
                        + (counts == null ? 0 : 1));
        if (held > budget) {
            Spool file = new Spool(scratch == null ? ScratchFile.create() : scratch.get(), width);
            spool = file;
            for (Block earlier : blocks) {
                file.add(earlier);
            }
            blocks.clear();
        }
    }

    /** The heap bytes of a block. G1 rounds an array of more than half a megabyte up to whole megabytes. */
    private static long footprint(int rows, long featureBytes, int roles) {
        long features = featureBytes + 16;
        return (features > MEGABYTE / 2 ? (features + MEGABYTE - 1) / MEGABYTE * MEGABYTE : features)
                + (long) Double.BYTES * (2 + roles) * rows;
    }
}
