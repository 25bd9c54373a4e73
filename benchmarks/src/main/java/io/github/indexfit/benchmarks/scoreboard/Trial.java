package io.github.indexfit.benchmarks.scoreboard;

import io.github.indexfit.IndexModel;
import io.github.indexfit.Samples;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.function.Function;

/** One run of a case: its random numbers, its size, and the CPU time of its fits. */
final class Trial {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private final Draws draws;
    private final double rowFactor;
    private double seconds;

    Trial(long seed, double rowFactor) {
        this.draws = new Draws(seed);
        this.rowFactor = rowFactor;
    }

    Draws draws() {
        return draws;
    }

    /** The number of training rows of a case whose usual number is given. */
    int rows(int usual) {
        return (int) Math.round(usual * rowFactor);
    }

    /** Times the calling thread only, so the estimator must be set to one thread. */
    IndexModel fit(Function<Samples, IndexModel> estimator, double[][] x, double[] y) {
        Samples samples = Samples.of(x, y);
        long start = THREADS.getCurrentThreadCpuTime();
        try {
            return estimator.apply(samples);
        } finally {
            seconds += (THREADS.getCurrentThreadCpuTime() - start) / 1e9;
        }
    }

    double seconds() {
        return seconds;
    }
}
