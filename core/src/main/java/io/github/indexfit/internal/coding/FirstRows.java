package io.github.indexfit.internal.coding;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.Pass;
import io.github.indexfit.internal.feature.FeatureColumns;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The pass that finds the first row, among those of positive weight, at which each level and each column's gap occurs.
 * Entry k is for feature k's level; after the features come two entries a column, for its first level and its gap.
 */
record FirstRows(FeatureColumns columns, int count) implements Pass<long[]> {
    static final long NEVER = Long.MAX_VALUE;

    int firstLevel(int column) {
        return columns.width() + 2 * column;
    }

    int gap(int column) {
        return firstLevel(column) + 1;
    }

    @Override
    public long[] start() {
        long[] rows = new long[firstLevel(count)];
        Arrays.fill(rows, NEVER);
        return rows;
    }

    @Override
    public void add(long[] rows, Block block) {
        int[] categories = IntStream.range(0, count)
                .filter(c -> columns.firstFeature(c) < columns.firstFeature(c + 1)
                        && columns.kindOf(columns.firstFeature(c)) == Column.Kind.CATEGORY)
                .toArray();
        // For each column, one more than the last row in which it had a level other than its first, or a gap.
        int[] seen = new int[count];
        for (int i = 0; i < block.rows(); i++) {
            if (block.weight(i) > 0) {
                addValues(rows, block, i, seen);
                for (int c : categories) {
                    if (seen[c] <= i) {
                        rows[firstLevel(c)] = Math.min(rows[firstLevel(c)], block.firstRow() + i);
                    }
                }
            }
        }
    }

    private void addValues(long[] rows, Block block, int i, int[] seen) {
        double[] values = block.values();
        for (int at = block.start(i), end = block.start(i + 1); at < end; at++) {
            if (values[at] == 1 || Double.isNaN(values[at])) {
                int feature = block.feature(i, at);
                int column = columns.columnOf(feature);
                int entry = values[at] == 1 ? feature : gap(column);
                rows[entry] = Math.min(rows[entry], block.firstRow() + i);
                seen[column] = i + 1;
            }
        }
    }

    @Override
    public void merge(long[] rows, long[] later) {
        Arrays.setAll(rows, k -> Math.min(rows[k], later[k]));
    }
}
