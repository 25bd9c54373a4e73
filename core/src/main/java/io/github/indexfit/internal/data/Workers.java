package io.github.indexfit.internal.data;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A budget of threads for one job. The caller always works, and borrows threads only while the budget has some free,
 * so calls may nest without deadlock and without exceeding the budget.
 */
public final class Workers {
    private static final ExecutorService POOL = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "indexfit-worker");
        thread.setDaemon(true);
        return thread;
    });

    private final int threads;
    private final Semaphore free;

    private Workers(int threads) {
        this.threads = threads;
        this.free = new Semaphore(threads - 1);
    }

    /** A budget of that many threads, or of one for each core when {@code threads} is 0. */
    public static Workers of(int threads) {
        return new Workers(threads > 0 ? threads : Runtime.getRuntime().availableProcessors());
    }

    public int threads() {
        return threads;
    }

    /** The results of tasks 0 to count − 1, in that order. */
    public <T> List<T> map(int count, IntFunction<T> task) {
        AtomicReferenceArray<T> slots = new AtomicReferenceArray<>(count);
        forEach(count, i -> slots.set(i, task.apply(i)));
        List<T> results = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            results.add(slots.get(i));
        }
        return results;
    }

    /** Starts tasks 0 to count − 1 in order, and waits for all. After a failure the rest are skipped, and it is thrown. */
    public void forEach(int count, IntConsumer task) {
        Batch batch = new Batch(count, task);
        batch.work(true);
        batch.await();
    }

    private final class Batch {
        private final int count;
        private final IntConsumer task;
        private final AtomicInteger next = new AtomicInteger();
        private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        private final CountDownLatch done;

        Batch(int count, IntConsumer task) {
            this.count = count;
            this.task = task;
            this.done = new CountDownLatch(count);
        }

        void work(boolean caller) {
            for (int i = next.getAndIncrement(); i < count; i = next.getAndIncrement()) {
                try {
                    if (next.get() < count && free.tryAcquire()) {
                        POOL.execute(() -> work(false));
                    }
                    if (failure.get() == null) {
                        task.accept(i);
                    }
                } catch (RuntimeException | Error e) {
                    failure.compareAndSet(null, e);
                } finally {
                    done.countDown();
                }
            }
            if (!caller) {
                free.release();
            }
        }

        void await() {
            boolean interrupted = false;
            while (done.getCount() > 0) {
                try {
                    done.await();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
            Throwable thrown = failure.get();
            if (thrown instanceof Error error) {
                throw error;
            }
            if (thrown instanceof RuntimeException exception) {
                throw exception;
            }
        }
    }
}
