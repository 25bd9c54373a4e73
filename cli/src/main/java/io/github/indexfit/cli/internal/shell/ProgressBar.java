package io.github.indexfit.cli.internal.shell;

import io.github.indexfit.internal.spec.Progress;
import java.io.PrintStream;

/** Shows how far a job has come: as a bar on a screen, or else as a line now and then. */
public final class ProgressBar implements Progress, AutoCloseable {
    /** Where progress goes, with the milliseconds before it first shows and between its frames. */
    enum Display {
        NONE(0, 0),
        /** One line that is redrawn in place, using no control character but the carriage return. */
        SCREEN(500, 125),
        /** Whole lines, for a file or a pipe. */
        LOG(20_000, 30_000);

        private final long delay;
        private final long interval;

        Display(long delay, long interval) {
            this.delay = delay;
            this.interval = interval;
        }
    }

    private static final int CELLS = 24;
    private static final int WIDTH = 72;

    private final PrintStream screen;
    private final Display display;
    private final long start = System.nanoTime();
    private boolean open;
    private boolean drawn;
    private String stage = "";
    private double fraction;

    ProgressBar(PrintStream screen, Display display) {
        this.screen = screen;
        this.display = display;
        open = display != Display.NONE;
    }

    /** Begins to draw on a thread of its own. */
    ProgressBar started() {
        if (display != Display.NONE) {
            Thread painter = new Thread(this::paint, "indexfit-progress");
            painter.setDaemon(true);
            painter.start();
        }
        return this;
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
    private void paint() {
        try {
            Thread.sleep(display.delay);
            while (draw()) {
                Thread.sleep(display.interval);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    synchronized boolean draw() {
        long seconds = (System.nanoTime() - start) / 1_000_000_000;
        if (open && display == Display.LOG) {
            screen.print("progress: " + (int) (100 * fraction) + "% after " + seconds + " s"
                    + (stage.isEmpty() ? "" : ", " + stage) + "\n");
        } else if (open) {
            int filled = (int) (fraction * CELLS);
            String line = "[" + "#".repeat(filled) + ".".repeat(CELLS - filled) + "] " + (int) (100 * fraction) + "%  "
                    + seconds + " s  " + stage;
            screen.print("\r" + (line + " ".repeat(WIDTH)).substring(0, WIDTH));
            drawn = true;
        }
        return open;
    }
}
