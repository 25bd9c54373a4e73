package io.github.indexfit.internal.paper;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.MappedRows;
import io.github.indexfit.internal.data.RowHash;
import io.github.indexfit.internal.data.Rows;

/** The rows whose hash, a number from 0 to 1 drawn from the seed and the row's unit, lies in [from, to). */
record RowSubset(Rows source, long seed, double from, double to) {

    static RowSubset all(Rows source, long seed) {
        return new RowSubset(source, seed, 0, 1);
    }

    /** One of {@code parts} disjoint shares of about equal size. */
    RowSubset part(int part, int parts) {
        return new RowSubset(source, seed, from + (to - from) * part / parts, from + (to - from) * (part + 1) / parts);
    }

    /** A view of the share. Its count is the expected one. */
    Rows rows() {
        long expected = Math.round((double) source.count() * (to - from));
        return new MappedRows(source, expected, source.width(), new Selection(seed, from, to));
    }

    private record Selection(long seed, double from, double to) implements MappedRows.Rewrite {
        @Override
        public Block apply(Block block) {
            int[] chosen = new int[block.rows()];
            int count = 0;
            for (int i = 0; i < block.rows(); i++) {
                double hash = RowHash.uniform(seed, block.unit(i));
                if (hash >= from && hash < to) {
                    chosen[count++] = i;
                }
            }
            return block.select(chosen, count, block.firstRow());
        }
    }
}
