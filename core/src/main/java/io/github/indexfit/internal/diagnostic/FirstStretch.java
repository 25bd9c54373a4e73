package io.github.indexfit.internal.diagnostic;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.MappedRows;
import io.github.indexfit.internal.data.Pass;
import io.github.indexfit.internal.data.Rows;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * A pass that copies a table's first rows, in the file's order.
 *
 * @param end the number of the first row that is left out
 */
record FirstStretch(long end) implements Pass<ArrayList<Block>>, MappedRows.Rewrite {

    /** The rows of positive weight among the first {@code count}. */
    static List<Block> of(Rows rows, long count) {
        FirstStretch stretch = new FirstStretch(count);
        return stretch.beneathViews(rows).run(stretch);
    }

    /** The same view, with later blocks skipped at its source, so that a long table's pass does no work on them. */
    private Rows beneathViews(Rows rows) {
        return rows instanceof MappedRows view
                ? new MappedRows(beneathViews(view.source()), view.count(), view.width(), view.rewrite())
                : new MappedRows(rows, rows.count(), rows.width(), this);
    }

    @Override
    public Block apply(Block block) {
        return block;
    }

    @Override
    public <A extends Serializable> void feed(Block block, Pass<A> pass, A partial) {
        if (block.firstRow() < end) {
            pass.add(partial, block);
        }
    }

    @Override
    public ArrayList<Block> start() {
        return new ArrayList<>();
    }

    @Override
    public void add(ArrayList<Block> kept, Block block) {
        int[] chosen = new int[block.rows()];
        int count = 0;
        for (int i = 0; i < block.rows() && block.firstRow() + i < end; i++) {
            if (block.weight(i) > 0) {
                chosen[count++] = i;
            }
        }
        if (count > 0) {
            kept.add(block.select(chosen, count, block.firstRow()));
        }
    }

    @Override
    public void merge(ArrayList<Block> kept, ArrayList<Block> later) {
        kept.addAll(later);
    }
}
