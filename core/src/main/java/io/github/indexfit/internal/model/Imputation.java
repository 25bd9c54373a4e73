package io.github.indexfit.internal.model;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Gaps;
import io.github.indexfit.internal.data.MappedRows;
import io.github.indexfit.internal.data.RowBuffer;
import io.github.indexfit.internal.data.Rows;

/**
 * How a model reads gaps, which blocks mark as NaN. It fills them, and appends 0/1 gap indicators to the row. Terms
 * weigh those like any feature, so indicator g is feature {@code fills.length + g}.
 *
 * @param fills for each feature, the value that stands in for a gap
 * @param indicated for each gap indicator, the first feature of its column; increasing
 */
public record Imputation(double[] fills, int[] indicated) implements MappedRows.Rewrite {
    /** The name of the level that gaps form. */
    public static final String MISSING = "(missing)";

    /** With no indicator. */
    public static Imputation of(double[] fills) {
        return new Imputation(fills, new int[0]);
    }

    /** The features, gap indicators included. */
    public int width() {
        return fills.length + indicated.length;
    }

    /** A block that has its indicators already is returned as it is. */
    @Override
    public Block apply(Block block) {
        int given = fills.length;
        if (block.width() != given) {
            return block;
        }
        Block filled = Gaps.fill(block, fills);
        if (indicated.length == 0) {
            return filled;
        }
        RowBuffer rows = RowBuffer.like(block, width());
        for (int i = 0; i < block.rows(); i++) {
            for (int g = 0; g < indicated.length; g++) {
                rows.put(given + g, Double.isNaN(block.value(i, indicated[g])) ? 1 : 0);
            }
            rows.add(filled, i);
        }
        return rows.fill(block);
    }

    public Rows view(Rows rows) {
        return new MappedRows(rows, rows.count(), width(), this);
    }
}
