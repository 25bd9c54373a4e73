package io.github.indexfit.internal.data;

import java.util.concurrent.CancellationException;

/** Ends a computation whose caller was interrupted. Passes, tasks of {@link Workers} and factorisations check already. */
public final class Cancellation {
    private Cancellation() {}

    /**
     * Call it in any other loop that can run for a tenth of a second. It costs a few nanoseconds, and leaves the
     * interrupt status as it is.
     *
     * @throws CancellationException if this thread, or one for which it works, was interrupted; or if a sibling task has
     *     failed, in which case {@link Workers} throws that failure instead
     */
    public static void check() {
        if (Thread.currentThread().isInterrupted() || Workers.isAbandoned()) {
            throw exception();
        }
    }

    public static CancellationException exception() {
        return new CancellationException("The computation was cancelled by an interrupt.");
    }
}
