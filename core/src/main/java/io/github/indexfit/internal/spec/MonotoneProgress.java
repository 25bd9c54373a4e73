package io.github.indexfit.internal.spec;

import io.github.indexfit.internal.data.Cancellation;
import org.jspecify.annotations.Nullable;

/** Passes one fit's reports to a caller's listener: one at a time, with fractions from 0 to 1 that never fall. */
public final class MonotoneProgress implements Progress {
    private final Progress listener;
    private double reached;
    private @Nullable RuntimeException failure;

    public MonotoneProgress(Progress listener) {
        this.listener = listener;
    }

    /** Once the listener has thrown, it is not called again, and every report throws its exception. */
    @Override
    public synchronized void report(String stage, double fraction) {
        if (failure != null) {
            throw failure;
        }
        Cancellation.check();
        reached = fraction > reached ? Math.min(1, fraction) : reached;
        try {
            listener.report(stage, reached);
        } catch (RuntimeException e) {
            failure = e;
            throw e;
        }
    }
}
