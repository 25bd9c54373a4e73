package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Cancellation;
import io.github.indexfit.internal.data.Memory;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.sample.Sample;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A model's weighted Jacobian on any block.
 *
 * @param core the layout of the columns that are written out
 * @param kept the chunks of the blocks met so far, by identity; null if they are not kept
 */
record Jacobian(
        Layout layout, Layout core, Loss loss, @Nullable Map<Block, List<JacobianChunk>> kept) implements Serializable {
    /** Takes a few rows at a time, in a thread's buffers. */
    @FunctionalInterface
    interface Visitor {
        /**
         * Takes the Pearson residuals and the columns that are written out, row-major. It may overwrite the residuals.
         *
         * @param entry which of the K rows of the Jacobian that each row of data gives
         */
        void visit(Workspace work, Block block, int from, int count, int entry, double[] columns, double[] residuals);
    }

    /** One that keeps a sample's chunks, if products will follow. That changes no bit, so it may depend on the heap. */
    static Jacobian on(Rows rows, Layout layout, Partition partition, Loss loss) {
        double doubles = (double) rows.count()
                * loss.likelihood().predictors()
                * (partition.block(0).length + 2 * layout.indices().size() + 1);
        boolean keeps = rows instanceof Sample && !partition.isWhole() && Memory.fits(2.0 * Memory.partials(), doubles);
        return new Jacobian(
                layout,
                partition.core(layout),
                loss,
                keeps ? Collections.synchronizedMap(new IdentityHashMap<>()) : null);
    }

    void forEachPiece(Block block, int first, int end, Visitor visitor) {
        for (int from = first; from < end; from += Workspace.ROWS) {
            Cancellation.check();
            int count = Math.min(Workspace.ROWS, end - from);
            Workspace work = Workspace.of(layout.model(), block, from, count);
            work.weigh(loss, block, from, count);
            double[] residuals = work.residuals(count);
            for (int a = 0; a < layout.model().predictors(); a++) {
                // Kernels read their factors from index 0.
                System.arraycopy(residuals, a * count, residuals, 0, count);
                visitor.visit(work, block, from, count, a, work.jacobian(core, block, from, count, a), residuals);
            }
        }
    }

    void forEachChunk(Block block, Consumer<JacobianChunk> action) {
        forEachChunk(block, (work, same, from, count, entry, columns, residuals) -> {}, action);
    }

    /**
     * Dense chunks stay in the cache. Sparse ones are long, since a product with one has some work for every feature.
     *
     * @param pieces sees what a chunk is made from, unless the chunk was kept
     */
    void forEachChunk(Block block, Visitor pieces, Consumer<JacobianChunk> action) {
        List<JacobianChunk> known = kept == null ? null : kept.get(block);
        if (known != null) {
            known.forEach(action);
            return;
        }
        int length = block.isSparse() ? block.rows() : Workspace.ROWS;
        for (int from = 0; from < block.rows(); from += length) {
            int count = Math.min(length, block.rows() - from);
            List<JacobianChunk> chunks = new ArrayList<>();
            while (chunks.size() < layout.model().predictors()) {
                chunks.add(JacobianChunk.empty(layout, core.size(), block, from, count));
            }
            forEachPiece(block, from, from + count, (work, same, first, some, entry, columns, residuals) -> {
                chunks.get(entry).write(layout, work, first, some, entry, columns, residuals);
                pieces.visit(work, block, first, some, entry, columns, residuals);
            });
            chunks.forEach(action);
            if (kept != null) {
                kept.computeIfAbsent(block, unused -> new ArrayList<>()).addAll(chunks);
            }
        }
    }
}
