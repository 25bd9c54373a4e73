package io.github.indexfit.io.internal.cells;

import io.github.indexfit.internal.data.Workers;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.function.IntConsumer;

/**
 * Decodes the pieces of a file on several threads, and delivers them in order. A failure waits for its turn too, so the
 * first fault in the file is the one reported.
 *
 * @param <P> a thread's buffers, which hold one piece at a time
 */
public abstract class Pipeline<P> {
    /** Delivery is serial, so more threads than this would only wait. */
    private static final int MOST_THREADS = 12;

    private static final long HEAP_PER_THREAD = 64L << 20;

    private final Object fetching = new Object();
    private final Object turns = new Object();
    private long fetched;
    private long delivered;
    private volatile boolean stopped;

    protected abstract P newPiece();

    /** Takes the next piece, or returns false at the end. One thread at a time. */
    protected abstract boolean fetch(P piece) throws IOException;

    /** Many threads at a time. */
    protected abstract void decode(P piece) throws IOException;

    /** Returns whether to go on. One thread at a time, in the order of fetching. */
    protected abstract boolean deliver(P piece);

    /** The first piece is done alone, since it is often the only one wanted. */
    public final void run(int threads) throws IOException {
        P first = newPiece();
        if (!step(first)) {
            return;
        }
        Workers workers = Workers.of(threads);
        int count = (int) Math.min(
                Math.min(workers.threads(), MOST_THREADS),
                1 + Runtime.getRuntime().maxMemory() / HEAP_PER_THREAD);
        try {
            workers.forEach(count, new IntConsumer() {
                @Override
                public void accept(int thread) {
                    drain(thread == 0 ? first : newPiece());
                }
            });
        } catch (Failure e) {
            throw e.cause;
        }
    }

    private void drain(P piece) {
        try {
            boolean more = true;
            while (more) {
                more = step(piece);
            }
        } catch (IOException e) {
            throw new Failure(e);
        }
    }

    private boolean step(P piece) throws IOException {
        long ticket = -1;
        boolean more = false;
        try {
            synchronized (fetching) {
                ticket = fetched++;
                if (stopped || !fetch(piece)) {
                    awaitTurn(ticket);
                    return false;
                }
            }
            decode(piece);
            more = awaitTurn(ticket) && deliver(piece);
            return more;
        } catch (IOException | RuntimeException e) {
            if (awaitTurn(ticket)) {
                throw e;
            }
            return false;
        } finally {
            synchronized (turns) {
                delivered++;
                stopped = stopped || !more;
                turns.notifyAll();
            }
        }
    }

    /** Returns false if an earlier piece has ended the run. */
    private boolean awaitTurn(long ticket) throws InterruptedIOException {
        synchronized (turns) {
            while (delivered != ticket && !stopped) {
                try {
                    turns.wait();
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                    throw new InterruptedIOException("reading was interrupted");
                }
            }
            return !stopped;
        }
    }

    /** Carries an {@link IOException} of the reader out of a worker, apart from any that the visitor throws. */
    private static final class Failure extends UncheckedIOException {
        private static final long serialVersionUID = 1L;
        private final IOException cause;

        Failure(IOException cause) {
            super(cause);
            this.cause = cause;
        }
    }
}
