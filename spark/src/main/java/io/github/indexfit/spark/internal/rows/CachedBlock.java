package io.github.indexfit.spark.internal.rows;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.SparsePattern;
import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A block as it is cached, with rows counted from the start of its partition. It is no record, since Spark may spill it
 * through Kryo, which cannot build one.
 */
final class CachedBlock implements Serializable {
    private static final long serialVersionUID = 1L;

    private final long firstRow;
    private final int width;
    private final double[] x;

    /** The parts of a {@link SparsePattern}: its starts, its features and its categories; null for a dense block. */
    private final int @Nullable [][] pattern;

    private final double[] y;
    private final double[][] otherLabels;
    private final double @Nullable [] weights;
    private final double @Nullable [] offsets;
    private final long @Nullable [] groups;
    private final double @Nullable [] counts;
    /** Each row's position among its partition's rows before any was dropped; null while none was. */
    private final long @Nullable [] positions;

    /** Set on the last block of a partition, which may be empty. */
    final @Nullable PartitionSummary summary;

    /** Copies the arrays of a block that is not full. */
    CachedBlock(Block block, @Nullable PartitionSummary summary) {
        int rows = block.rows();
        firstRow = block.firstRow();
        width = block.width();
        x = cut(block.values(), block.start(rows));
        SparsePattern sparse = block.pattern();
        pattern = sparse == null ? null : new int[][] {sparse.starts(), sparse.features(), sparse.categories()};
        y = cut(block.y(), rows);
        otherLabels = block.otherLabels(0, rows);
        weights = block.weights() == null ? null : cut(block.weights(), rows);
        offsets = block.offsets() == null ? null : cut(block.offsets(), rows);
        groups = block.groups() == null ? null : Arrays.copyOf(block.groups(), rows);
        counts = block.counts() == null ? null : cut(block.counts(), rows);
        positions = block.lines() == null ? null : Arrays.copyOf(block.lines(), rows);
        this.summary = summary;
    }

    /** The block with the row numbers and lines of the whole table, given those at which its partition starts. */
    Block placed(long startRow, long startLine) {
        long[] lines = null;
        if (positions != null || startLine != startRow + 1) {
            lines = new long[y.length];
            for (int i = 0; i < lines.length; i++) {
                lines[i] = startLine + (positions == null ? firstRow + i : positions[i]);
            }
        }
        return new Block(
                startRow + firstRow,
                y.length,
                width,
                x,
                y,
                weights,
                offsets,
                groups,
                lines,
                counts,
                pattern == null ? null : new SparsePattern(pattern[0], pattern[1], pattern[2], new double[0]),
                otherLabels);
    }

    private static double[] cut(double[] values, int length) {
        return values.length == length ? values : Arrays.copyOf(values, length);
    }
}
