package io.github.indexfit.kernels;

import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Starts on the scalar loops and moves each kind of work to the vector loops once they are faster. Vector code crawls
 * until it is compiled, so a daemon thread rehearses it, and only after enough work has come to repay the compiler.
 * Both give the same bits, so the moment of the switch changes no result.
 */
final class AdaptiveBackend implements Backend {
    private static final int CALLS_PER_ROUND = 120;
    /** Enough calls to reach the optimising compiler's queue; later rounds pause to leave it the processor. */
    private static final int BUSY_ROUNDS = 5;

    /** Short, because the compiler serves the busiest methods first and drops those that have gone idle. */
    private static final long PAUSE_NANOS = 5_000_000;

    private static final int MAX_ROUNDS = 500;

    /** Read without a lock: loops have no state, and a stale entry only delays the switch. */
    private final @Nullable Loops[] chosen = new Loops[Work.values().length];
    /** Counted without a lock: a lost update only delays the switch. */
    private final long[] seen = new long[Work.values().length];

    private boolean unavailable;

    @Override
    public Loops loopsFor(Work work, long operations) {
        Loops loops = chosen[work.ordinal()];
        return loops != null ? loops : counted(work, operations);
    }

    private Loops counted(Work work, long operations) {
        seen[work.ordinal()] += operations;
        if (seen[work.ordinal()] >= work.breakEven) {
            startRehearsal(work);
        }
        return ScalarLoops.INSTANCE;
    }

    private synchronized void startRehearsal(Work work) {
        if (chosen[work.ordinal()] == null) {
            chosen[work.ordinal()] = ScalarLoops.INSTANCE;
            Thread thread = new Thread(() -> switchWhenFaster(work), "indexfit-kernel-warm-up");
            thread.setDaemon(true);
            thread.start();
        }
    }

    private void switchWhenFaster(Work work) {
        Loops vector;
        try {
            vector = VectorModule.load();
        } catch (UnsupportedOperationException e) {
            logOnce(String.valueOf(e.getMessage()));
            return;
        }
        double[] in = new double[Work.REHEARSAL_LENGTH];
        double[] out = new double[in.length];
        Arrays.fill(in, 0.5);
        long scalarNanos = Long.MAX_VALUE;
        for (int round = 0; round < MAX_ROUNDS; round++) {
            scalarNanos = Math.min(scalarNanos, time(work, ScalarLoops.INSTANCE, in, out));
            long vectorNanos = time(work, vector, in, out);
            if (vectorNanos < scalarNanos * (work.coversLanes() ? vector.lanes() : 1)) {
                chosen[work.ordinal()] = vector;
                return;
            }
            if (round >= BUSY_ROUNDS) {
                LockSupport.parkNanos(PAUSE_NANOS);
            }
        }
        log(System.Logger.Level.DEBUG, "the vector code for " + work + " did not become faster");
    }

    private static long time(Work work, Loops loops, double[] in, double[] out) {
        long start = System.nanoTime();
        for (int call = 0; call < CALLS_PER_ROUND; call++) {
            work.rehearse(loops, call, in, out);
        }
        return System.nanoTime() - start;
    }

    private synchronized void logOnce(String reason) {
        if (!unavailable) {
            unavailable = true;
            log(System.Logger.Level.INFO, reason);
        }
    }

    private static void log(System.Logger.Level level, String reason) {
        System.getLogger("io.github.indexfit.kernels").log(level, "Using scalar kernels: " + reason);
    }
}
