package io.github.indexfit.internal.data;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A budget of threads for one job. The caller always works, and borrows threads only while the budget has some free,
 * so calls may nest without deadlock and without exceeding the budget.
 *
 * <p>The pool's threads are never interrupted. Through {@link Cancellation#check}, each task sees an interrupt of the
 * threads that wait for it, however deeply calls nest.
 */
public final class Workers {
    private static final ExecutorService POOL = Executors.newCachedThreadPool(PoolThread::new);

    /** The innermost batch whose task this thread is running. */
    private static final ThreadLocal<@Nullable Batch> CURRENT = new ThreadLocal<>();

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

    /**
     * Starts tasks 0 to count − 1 in order, and waits for all. After a failure or an interrupt the rest are skipped, and
     * the exception is thrown once no task is running.
     */
    public void forEach(int count, IntConsumer task) {
        Batch batch = new Batch(count, task, free);
        batch.work();
        batch.await();
    }

    /** Computes on a thread of the pool, out of an interrupt's reach. An interrupt would close a {@code FileChannel}. */
    static <T> T onPoolThread(Supplier<T> task) {
        if (Thread.currentThread() instanceof PoolThread) {
            return task.get();
        }
        AtomicReference<T> result = new AtomicReference<>();
        Batch batch = new Batch(1, unused -> result.set(task.get()), new Semaphore(0));
        POOL.execute(batch::work);
        batch.await();
        return Objects.requireNonNull(result.get());
    }

    /** Whether this thread's task, or one that encloses it, has an interrupted caller or a failed sibling. */
    static boolean isAbandoned() {
        for (Batch batch = CURRENT.get(); batch != null; batch = batch.parent) {
            if (batch.caller.isInterrupted() || batch.failure.get() != null) {
                return true;
            }
        }
        return false;
    }

    private static final class PoolThread extends Thread {
        PoolThread(Runnable task) {
            super(task, "indexfit-worker");
            setDaemon(true);
        }
    }

    private static final class Batch {
        private final Thread caller = Thread.currentThread();
        private final @Nullable Batch parent = CURRENT.get();
        private final int count;
        private final IntConsumer task;
        private final Semaphore free;
        private final AtomicInteger next = new AtomicInteger();
        private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        private final CountDownLatch done;

        Batch(int count, IntConsumer task, Semaphore free) {
            this.count = count;
            this.task = task;
            this.free = free;
            this.done = new CountDownLatch(count);
        }

        void work() {
            Batch outer = CURRENT.get();
            CURRENT.set(this);
            for (int i = next.getAndIncrement(); i < count; i = next.getAndIncrement()) {
                try {
                    if (failure.get() == null) {
                        Cancellation.check();
                        if (next.get() < count && free.tryAcquire()) {
                            POOL.execute(this::help);
                        }
                        task.accept(i);
                    }
                } catch (RuntimeException | Error e) {
                    failure.compareAndSet(null, e);
                } finally {
                    done.countDown();
                }
            }
            CURRENT.set(outer);
        }

        private void help() {
            work();
            free.release();
        }

        void await() {
            boolean interrupted = false;
            while (done.getCount() > 0) {
                try {
                    done.await();
                } catch (InterruptedException e) {
                    // Waiting cleared the status, so the tasks must learn of the interrupt from the batch.
                    failure.compareAndSet(null, Cancellation.exception());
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
