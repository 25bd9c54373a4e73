package io.github.indexfit.internal.data;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Imputation of gaps in features, which blocks mark as NaN. */
public final class Gaps {
    private Gaps() {}

    /** The block itself if it has no gap, else a copy with feature k's gaps set to {@code fills[k]}. */
    public static Block fill(Block block, double[] fills) {
        SparsePattern pattern = block.pattern();
        if (pattern != null) {
            return hasGap(block) ? fill(block, pattern, fills) : block;
        }
        double[] x = block.x();
        double[] filled = null;
        for (int at = 0; at < block.rows() * block.width(); at++) {
            if (Double.isNaN(x[at])) {
                filled = filled == null ? x.clone() : filled;
                filled[at] = fills[at % block.width()];
            }
        }
        return filled == null ? block : block.withFeatures(filled, block.width());
    }

    private static boolean hasGap(Block block) {
        return Arrays.stream(block.values(), 0, block.start(block.rows())).anyMatch(Double::isNaN);
    }

    /** A gap in a category costs only those of its fills that are not 0. */
    private static Block fill(Block block, SparsePattern pattern, double[] fills) {
        int[] needed =
                IntStream.range(0, fills.length).filter(k -> fills[k] != 0).toArray();
        RowBuffer filled = RowBuffer.like(block, block.width());
        for (int i = 0; i < block.rows(); i++) {
            for (int at = block.start(i); at < block.start(i + 1); at++) {
                int feature = block.feature(i, at);
                if (!Double.isNaN(block.values()[at])) {
                    filled.put(feature, block.values()[at]);
                    continue;
                }
                int found = Arrays.binarySearch(needed, feature);
                int end = pattern.gapEnd(feature);
                for (int k = found >= 0 ? found : -found - 1; k < needed.length && needed[k] < end; k++) {
                    filled.put(needed[k], fills[needed[k]]);
                }
            }
            filled.endRow();
        }
        return filled.fill(block);
    }

    public static Rows fill(Rows rows, double[] fills) {
        return new MappedRows(rows, rows.count(), rows.width(), block -> fill(block, fills));
    }
}
