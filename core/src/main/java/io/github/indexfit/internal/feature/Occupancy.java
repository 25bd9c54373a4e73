package io.github.indexfit.internal.feature;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.SparsePattern;
import io.github.indexfit.internal.data.SumPass;
import java.util.Arrays;

/**
 * How rows are stored, which decides what a product with them costs.
 *
 * @param shares for each feature, the share of the rows that store a value for it
 */
public record Occupancy(double[] shares) {
    /** A feature that this share of the rows store counts as dense. */
    public static final double COMMON = 1.0 / 8;

    /** Takes one pass. */
    public static Occupancy of(Rows rows) {
        double[] counts = rows.run(new Counting(rows.width()));
        int width = rows.width();
        double[] shares = new double[width];
        Arrays.setAll(shares, k -> (counts[k] + counts[width]) / Math.max(1, rows.count()));
        return new Occupancy(shares);
    }

    /** The time of a product with one row, in values of a dense one. */
    public double rowCost() {
        return Math.min(
                shares.length,
                SparsePattern.COST_OF_A_VALUE * Arrays.stream(shares).sum());
    }

    /** Those of these features that at least this share of the rows store. */
    public int[] common(int[] features, double share) {
        return Arrays.stream(features).filter(k -> shares[k] >= share).toArray();
    }

    /** The sparse rows that store each feature, and then the dense rows. */
    private record Counting(int width) implements SumPass {
        @Override
        public double[] start() {
            return new double[width + 1];
        }

        @Override
        public void add(double[] counts, Block block) {
            SparsePattern pattern = block.pattern();
            if (pattern == null) {
                counts[width] += block.rows();
                return;
            }
            for (int at = 0; at < block.start(block.rows()); at++) {
                counts[pattern.features()[at]]++;
            }
        }
    }
}
