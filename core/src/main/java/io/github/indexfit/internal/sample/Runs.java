package io.github.indexfit.internal.sample;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.MappedRows;
import io.github.indexfit.internal.data.Rows;
import java.util.Arrays;

/**
 * Cuts a series into runs of equal length, and makes each a group. Runs far longer than the dependence are nearly
 * independent, so errors that are clustered by them allow for it (the method of batch means).
 */
public record Runs(long rows, int count) implements MappedRows.Rewrite {

    /** About 1.25 n^⅓ runs, and at least two a fold: both their number and their length grow with the rows. */
    public static Rows asGroups(Rows rows) {
        int count = Sample.FOLDS * (int) Math.max(2, Math.round(Math.cbrt((double) rows.count()) / 4));
        return new MappedRows(rows, rows.count(), rows.width(), new Runs(rows.count(), count));
    }

    @Override
    public Block apply(Block block) {
        long[] groups = new long[block.rows()];
        Arrays.setAll(groups, i -> (block.firstRow() + i) * count / rows);
        return block.withGroups(groups);
    }
}
