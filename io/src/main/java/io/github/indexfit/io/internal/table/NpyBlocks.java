package io.github.indexfit.io.internal.table;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.BlockStore;
import io.github.indexfit.internal.data.SparsePattern;
import io.github.indexfit.internal.data.TableBuilder;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.io.internal.npy.NpySource;
import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A fast path from a .npy file to blocks in memory. Without gaps each row's place is known, so every thread fills whole
 * blocks. They equal the blocks that the general reader would make.
 */
final class NpyBlocks implements IntConsumer {
    private static final int MOST_THREADS = 8;

    private final NpySource source;
    private final int[] features;
    private final int target;
    private final int capacity;
    private final Block[] blocks;
    private final AtomicInteger next = new AtomicInteger();
    private volatile boolean failed;

    private NpyBlocks(NpySource source, ColumnPositions plan) {
        this.source = source;
        this.features = plan.features();
        this.target = plan.target();
        this.capacity = Block.capacity(features.length);
        this.blocks = new Block[(int) ((source.rows() + capacity - 1) / capacity)];
    }

    /** The blocks of a table that has only numeric features and a target; null if the general reader is needed. */
    static @Nullable BlockStore read(NpySource source, ColumnPositions plan, int threads) {
        if (source.rows() == 0 || !TableBuilder.fitsInMemory(source.rows(), plan.features().length)) {
            return null;
        }
        NpyBlocks job = new NpyBlocks(source, plan);
        Workers workers = Workers.of(threads);
        workers.forEach(Math.min(Math.min(workers.threads(), MOST_THREADS), job.blocks.length), job);
        return job.failed || isSparse(job.blocks[0])
                ? null
                : BlockStore.inMemory(Arrays.asList(job.blocks), plan.features().length);
    }

    private static boolean isSparse(Block first) {
        long stored = SparsePattern.pays(first.width(), 0)
                ? Arrays.stream(first.x()).filter(value -> value != 0).count()
                : first.x().length;
        return SparsePattern.pays(first.width(), (double) stored / first.rows());
    }

    @Override
    public void accept(int thread) {
        NpySource.Slab slab = source.newSlab();
        try {
            for (int b = next.getAndIncrement(); b < blocks.length && !failed; b = next.getAndIncrement()) {
                long first = (long) b * capacity;
                int rows = (int) Math.min(capacity, source.rows() - first);
                blocks[b] =
                        Block.of(first, rows, features.length, new double[rows * features.length], new double[rows]);
                for (int done = 0; done < rows; done += slab.rows()) {
                    slab.read(first + done, first + rows);
                    copy(slab, blocks[b], done);
                }
            }
        } catch (IOException e) {
            // The general reader will meet the same fault, and report it with its place.
            failed = true;
        }
    }

    private void copy(NpySource.Slab slab, Block block, int to) {
        double[] numbers = slab.numbers();
        int columns = source.header().columns();
        for (int row = 0; row < slab.rows(); row++) {
            double label = numbers[row * columns + target];
            block.y()[to + row] = label;
            if (!RowEncoder.gather(numbers, row * columns, features, block.x(), (to + row) * features.length)
                    || !Double.isFinite(label)) {
                failed = true;
            }
        }
    }
}
