package io.github.indexfit.internal.coding;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Pass;
import io.github.indexfit.internal.feature.FeatureColumns;
import java.util.Arrays;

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
        for (int c = 0; c < count; c++) {
            int[] features = columns.featuresOf(c);
            for (int i = 0; i < block.rows() && features.length > 0; i++) {
                if (block.weight(i) > 0) {
                    int entry = entry(c, features, block.x(), i * block.width());
                    rows[entry] = Math.min(rows[entry], block.firstRow() + i);
                }
            }
        }
    }

    private int entry(int column, int[] features, double[] x, int row) {
        if (Double.isNaN(x[row + features[0]])) {
            return gap(column);
        }
        for (int feature : features) {
            if (x[row + feature] == 1) {
                return feature;
            }
        }
        return firstLevel(column);
    }

    @Override
    public void merge(long[] rows, long[] later) {
        Arrays.setAll(rows, k -> Math.min(rows[k], later[k]));
    }
}
