package io.github.indexfit.internal.data;

/** Imputation of gaps in features, which blocks mark as NaN. */
public final class Gaps {
    private Gaps() {}

    /** The block itself if it has no gap, else a copy with feature k's gaps set to {@code fills[k]}. */
    public static Block fill(Block block, double[] fills) {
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

    public static Rows fill(Rows rows, double[] fills) {
        return new MappedRows(rows, rows.count(), rows.width(), block -> fill(block, fills));
    }
}
