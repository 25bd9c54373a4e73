package io.github.indexfit.internal.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.indexfit.Samples;
import io.github.indexfit.SingleIndex;
import io.github.indexfit.internal.bridge.Bridge;
import io.github.indexfit.internal.linalg.Cholesky;
import io.github.indexfit.internal.linalg.SymmetricEigen;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The mechanisms that notice an interrupt. A task that missed one would never end, so the timeout only stops a hang. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CancellationTest {
    private static final int WIDTH = 8;

    @TempDir
    Path folder;

    @AfterEach
    void clearStatus() {
        Thread.interrupted();
    }

    private static void assertCancelled(ThrowingCallable call) {
        assertThatThrownBy(call).isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).as("the interrupt status").isTrue();
    }

    private static void untilCancelled(AtomicInteger running) {
        running.incrementAndGet();
        try {
            while (true) {
                Cancellation.check();
                LockSupport.parkNanos(100_000);
            }
        } finally {
            running.decrementAndGet();
        }
    }

    private static void awaitCount(AtomicInteger running, int count) {
        while (running.get() < count) {
            Thread.yield();
        }
    }

    @Test
    void nestedTasksSeeTheCallersInterruptAndHaveEndedWhenItReturns() {
        Thread caller = Thread.currentThread();
        Workers workers = Workers.of(4);
        AtomicInteger running = new AtomicInteger();
        assertCancelled(() -> workers.forEach(
                2,
                outer -> workers.forEach(2, inner -> {
                    if (outer == 1 && inner == 1) {
                        awaitCount(running, 3);
                        caller.interrupt();
                    }
                    untilCancelled(running);
                })));
        assertThat(running).hasValue(0);
        assertThat(workers.map(3, i -> i * i)).containsExactly(0, 1, 4);
    }

    @Test
    void anInterruptOfACallerThatOnlyWaitsReachesTheTask() {
        Thread caller = Thread.currentThread();
        AtomicInteger running = new AtomicInteger();
        assertCancelled(() -> Workers.onPoolThread(() -> {
            while (caller.getState() != Thread.State.WAITING) {
                Thread.yield();
            }
            caller.interrupt();
            untilCancelled(running);
            return 0;
        }));
        assertThat(running).hasValue(0);
    }

    @Test
    void aFailureStopsItsSiblingsAndIsTheOneThrown() {
        AtomicInteger running = new AtomicInteger();
        RuntimeException failure = new IllegalStateException("the second task");
        assertThatThrownBy(() -> Workers.of(2).forEach(2, i -> {
                    if (i == 1) {
                        awaitCount(running, 1);
                        throw failure;
                    }
                    untilCancelled(running);
                }))
                .isSameAs(failure);
        assertThat(running).hasValue(0);
        assertThat(Thread.interrupted()).isFalse();
    }

    @Test
    void aPassStopsAtTheNextBlock() {
        Block block = Block.of(0, 1, 1, new double[1], new double[1]);
        Rows rows = new LocalRows(BlockStore.inMemory(List.of(block, block, block), 1), Workers.of(1), 1);
        AtomicInteger visits = new AtomicInteger();
        assertCancelled(() -> rows.run(new SumPass() {
            @Override
            public double[] start() {
                return new double[0];
            }

            @Override
            public void add(double[] sums, Block next) {
                visits.incrementAndGet();
                Thread.currentThread().interrupt();
            }
        }));
        assertThat(visits).hasValue(1);
    }

    @Test
    void factorisationsCheck() {
        double[] matrix = {4, 1, 2, 1, 3, 1, 2, 1, 5};
        Cholesky factor = new Cholesky(matrix, 3);
        for (ThrowingCallable call : List.<ThrowingCallable>of(
                () -> new Cholesky(matrix, 3), factor::inverse, () -> SymmetricEigen.of(matrix, 3))) {
            Thread.currentThread().interrupt();
            assertCancelled(call);
        }
    }

    @Test
    void aSpoolOutlivesInterruptsInTheMiddleOfItsReads() throws InterruptedException {
        try (Samples samples = spooled()) {
            SingleIndex estimator = SingleIndex.defaults().withThreads(1);
            double[] expected = estimator.fit(samples).terms().get(0).weights();
            BlockStore store = Bridge.unwrap(samples).store();
            AtomicInteger cancelled = new AtomicInteger();
            for (int round = 0; round < 20; round++) {
                CountDownLatch reading = new CountDownLatch(1);
                Thread reader = new Thread(() -> {
                    try {
                        while (true) {
                            store.block(0);
                            reading.countDown();
                        }
                    } catch (CancellationException e) {
                        cancelled.incrementAndGet();
                    } finally {
                        reading.countDown();
                    }
                });
                reader.start();
                reading.await();
                reader.interrupt();
                reader.join();
            }
            assertThat(cancelled).hasValue(20);
            assertThat(estimator.fit(samples).terms().get(0).weights()).isEqualTo(expected);
        }
        assertThat(folder).isEmptyDirectory();
    }

    private Samples spooled() {
        Schema schema = Schema.numbered(WIDTH);
        SplittableRandom random = new SplittableRandom(1);
        try (TableBuilder builder = new TableBuilder(schema, 0, () -> ScratchFile.in(folder))) {
            for (int i = 0; i < Block.capacity(WIDTH) + 100; i++) {
                double[] x = random.doubles(WIDTH, -1, 1).toArray();
                builder.add(x, Math.tanh(x[0] + x[1]) + 0.1 * random.nextGaussian(), 1, 0, 0, i + 1);
            }
            BlockStore store = builder.build();
            assertThat(store).isInstanceOf(Spool.class);
            return Bridge.wrap(new Table(schema, store, List.of(), false));
        }
    }
}
