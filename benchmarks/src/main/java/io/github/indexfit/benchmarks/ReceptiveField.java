package io.github.indexfit.benchmarks;

import io.github.indexfit.Family;
import io.github.indexfit.IndexModel;
import io.github.indexfit.Link;
import io.github.indexfit.Samples;
import io.github.indexfit.SingleIndex;
import io.github.indexfit.internal.linalg.Dense;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;

/** The CPU time of a smooth filter of 10 × 8 × 8 weights from 8,000 bins, against a Poisson regression's on the same table. */
public final class ReceptiveField {
    private static final int BINS = 8000;
    private static final int LAGS = 10;
    private static final int SIDE = 8;
    private static final int PIXELS = SIDE * SIDE;

    /** The stimulus's correlation between neighbours in time, and across a row of pixels. */
    private static final double CORRELATION = 0.7;

    private ReceptiveField() {}

    public static void main(String[] args) {
        double[] filter = filter();
        Samples samples = bins(filter);
        SingleIndex poisson = SingleIndex.defaults().withFamily(Family.POISSON).withThreads(1);
        SingleIndex line = poisson.withLink(Link.of("z"));
        SingleIndex smooth = poisson.withShape(LAGS, SIDE, SIDE);
        // The first two fits warm the compiler up.
        seconds("regression, cold", line, samples, filter);
        seconds("smooth filter, cold", smooth, samples, filter);
        double ratio = seconds("smooth filter", smooth, samples, filter) / seconds("regression", line, samples, filter);
        RatioLine.atMost("time of the smooth filter over the regression's", ratio, 4);
    }

    private static double seconds(String name, SingleIndex estimator, Samples samples, double[] filter) {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long start = threads.getCurrentThreadCpuTime();
        IndexModel model = estimator.fit(samples);
        double seconds = (threads.getCurrentThreadCpuTime() - start) / 1e9;
        System.out.printf(
                Locale.ROOT,
                "%s: %.1f s, cosine %.3f%n",
                name,
                seconds,
                Math.abs(Dense.dot(model.terms().get(0).weights(), filter)));
        return seconds;
    }

    /** A Gabor patch under a damped wave in time, of length 1. */
    private static double[] filter() {
        return Dense.unit(IntStream.range(0, LAGS * PIXELS)
                .mapToDouble(cell -> {
                    int lag = cell / PIXELS;
                    int row = cell % PIXELS / SIDE;
                    double across = cell % SIDE - 3.5;
                    return Math.sin(0.8 * lag)
                            * Math.exp(-lag / 4.0 - (across * across + (row - 3) * (row - 3)) / 8)
                            * Math.cos(across);
                })
                .toArray());
    }

    private static Samples bins(double[] filter) {
        Random random = new Random(1);
        double[][] x = new double[BINS][filter.length];
        double fresh = Math.sqrt(1 - CORRELATION * CORRELATION);
        for (int t = 0; t < BINS; t++) {
            double[] before = x[Math.max(0, t - 1)].clone();
            System.arraycopy(before, 0, x[t], PIXELS, filter.length - PIXELS);
            double noise = 0;
            for (int pixel = 0; pixel < PIXELS; pixel++) {
                noise = CORRELATION * noise + fresh * random.nextGaussian();
                x[t][pixel] = CORRELATION * before[pixel] + fresh * noise;
            }
        }
        return Samples.of(
                x,
                Arrays.stream(x)
                        .mapToDouble(row -> PoissonDraws.of(random, 0.3 * Math.log1p(Math.exp(Dense.dot(row, filter)))))
                        .toArray());
    }
}
