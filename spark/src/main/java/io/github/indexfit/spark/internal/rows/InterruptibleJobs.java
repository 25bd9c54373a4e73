package io.github.indexfit.spark.internal.rows;

import io.github.indexfit.internal.data.Cancellation;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkException;

/** Cancels Spark's jobs when the thread that waits for them is interrupted. By itself, Spark lets them run on. */
public final class InterruptibleJobs {
    private InterruptibleJobs() {}

    /**
     * Runs an action that starts jobs. They are found again by a tag, which leaves the caller's job group alone.
     *
     * @throws java.util.concurrent.CancellationException after an interrupt, whose status is kept
     */
    public static <T> T run(SparkContext context, Supplier<T> action) {
        Cancellation.check();
        String tag = "indexfit-" + UUID.randomUUID();
        context.addJobTag(tag);
        try {
            return action.get();
        } catch (Exception failure) { // InterruptedException is checked, but Scala does not declare it.
            if (!Thread.interrupted() && !causedByInterrupt(failure)) {
                throw failure;
            }
            try {
                context.cancelJobsWithTag(tag);
            } finally {
                Thread.currentThread().interrupt();
            }
            throw Cancellation.exception();
        } finally {
            context.removeJobTag(tag);
        }
    }

    /** Runs cleanup with the interrupt status put aside, since Spark's calls that block would fail at once. */
    static void cleanUp(Runnable action) {
        boolean interrupted = Thread.interrupted();
        try {
            action.run();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static boolean causedByInterrupt(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SparkException) {
                return false; // A job failed by itself, even if an executor's thread was interrupted.
            }
            if (cause instanceof InterruptedException) {
                return true;
            }
        }
        return false;
    }
}
