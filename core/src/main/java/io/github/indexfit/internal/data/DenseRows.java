package io.github.indexfit.internal.data;

import java.io.Serializable;

/** A view for algorithms that need every value: sparse blocks come as dense ones, about 1 MB at a time. */
public record DenseRows() implements MappedRows.Rewrite {
    public static Rows of(Rows rows) {
        return new MappedRows(rows, rows.count(), rows.width(), new DenseRows());
    }

    @Override
    public Block apply(Block block) {
        return block.dense();
    }

    @Override
    public <A extends Serializable> void feed(Block block, Pass<A> pass, A partial) {
        if (!block.isSparse()) {
            pass.add(partial, block);
            return;
        }
        // Matrix products need a few dozen rows to run at speed.
        int piece = Math.max(32, Block.capacity(block.width()));
        for (int from = 0; from < block.rows(); from += piece) {
            pass.add(
                    partial,
                    block.slice(from, Math.min(piece, block.rows() - from)).dense());
        }
    }
}
