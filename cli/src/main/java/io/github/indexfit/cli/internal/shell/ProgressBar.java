package io.github.indexfit.cli.internal.shell;

import io.github.indexfit.internal.spec.Progress;
import java.io.PrintStream;

/** One line that is redrawn in place, using no control character but the carriage return. */
public final class ProgressBar implements Progress, AutoCloseable {
    /** A job that ends sooner shows no bar. */
    static final long DELAY_MILLIS = 500;

    private static final long FRAME_MILLIS = 125;
    private static final int CELLS = 24;
    private static final int WIDTH = 72;

    private final PrintStream screen;
    private final long start = System.nanoTime();
    private boolean open;
    private boolean drawn;
    private String stage = "";
    private double fraction;

    ProgressBar(PrintStream screen, boolean visible, long delayMillis) {
        this.screen = screen;
        this.open = visible;
        if (visible) {
            Thread painter = new Thread(() -> paint(delayMillis), "indexfit-progress");
            painter.setDaemon(true);
            painter.start();
        }
    }

    @Override
    public synchronized void report(String newStage, double newFraction) {
        stage = newStage;
        fraction = newFraction > 0 ? Math.min(1, newFraction) : 0;
    }

    @Override
    public synchronized void close() {
        open = false;
        if (drawn) {
            screen.print("\r" + " ".repeat(WIDTH) + "\r");
        }
    }

    /** The clock keeps running between reports, which shows that a long pass is alive. */
    private void paint(long delayMillis) {
        try {
            Thread.sleep(delayMillis);
            while (draw()) {
                Thread.sleep(FRAME_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    synchronized boolean draw() {
        if (open) {
            int filled = (int) (fraction * CELLS);
            String line = "[" + "#".repeat(filled) + ".".repeat(CELLS - filled) + "] " + (int) (100 * fraction) + "%  "
                    + (System.nanoTime() - start) / 1_000_000_000 + " s  " + stage;
            screen.print("\r" + (line + " ".repeat(WIDTH)).substring(0, WIDTH));
            drawn = true;
        }
        return open;
    }
}
