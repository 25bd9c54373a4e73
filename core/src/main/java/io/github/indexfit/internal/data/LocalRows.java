package io.github.indexfit.internal.data;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * Runs passes over a {@link BlockStore} on several threads. Runs depend on the number of blocks alone and merge in row
 * order, so the thread count cannot change a bit of any result.
 */
public final class LocalRows implements Rows {
    private static final int MOST_RUNS = 128;

    private final BlockStore store;
    private final Workers workers;
    private final int mostRuns;

    public LocalRows(BlockStore store, Workers workers) {
        this(store, workers, MOST_RUNS);
    }

    /** The limit on runs must depend on the data alone. */
    public LocalRows(BlockStore store, Workers workers, int mostRuns) {
        this.mostRuns = mostRuns;
        this.store = store;
        this.workers = workers;
    }

    @Override
    public long count() {
        return store.rowCount();
    }

    @Override
    public int width() {
        return store.width();
    }

    @Override
    public <A extends Serializable> A run(Pass<A> pass) {
        // Changing threads once for the pass costs less than doing so for each block.
        return store.readsFile() ? Workers.onPoolThread(() -> runBlocks(pass)) : runBlocks(pass);
    }

    private <A extends Serializable> A runBlocks(Pass<A> pass) {
        int blocks = store.blockCount();
        if (blocks == 0) {
            return pass.start();
        }
        // A partial result may hold width² numbers, so a run spans enough rows to outweigh the cost of making and
        // merging one.
        int paying = Math.min((blocks + 1) / 2, (int) (2L * width() * blocks / Math.max(1, count())));
        int length = Math.max(paying, (blocks + mostRuns - 1) / mostRuns);
        OrderedMerge<A> merge = new OrderedMerge<>(pass);
        workers.forEach((blocks + length - 1) / length, run -> {
            A partial = pass.start();
            for (int b = run * length; b < Math.min(blocks, (run + 1) * length); b++) {
                Cancellation.check();
                pass.add(partial, store.block(b));
            }
            merge.offer(run, partial);
        });
        return merge.total();
    }

    /** Folds each run into run 0 as soon as all earlier ones are in, so that few partial results are alive at once. */
    private static final class OrderedMerge<A extends Serializable> {
        private final Pass<A> pass;
        private final Map<Integer, A> waiting = new HashMap<>();
        private int next = 1;

        OrderedMerge(Pass<A> pass) {
            this.pass = pass;
        }

        synchronized void offer(int run, A partial) {
            waiting.put(run, partial);
            A total = waiting.get(0);
            while (total != null && waiting.containsKey(next)) {
                pass.merge(total, waiting.remove(next));
                next++;
            }
        }

        synchronized A total() {
            return Objects.requireNonNull(waiting.get(0));
        }
    }
}
