package io.github.indexfit.lab.internal.experiment;

import io.github.indexfit.internal.data.Memory;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.lab.internal.findings.Claim.Verdict;
import io.github.indexfit.lab.internal.findings.Series;
import io.github.indexfit.lab.internal.findings.Spread;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Runs measurements for every seed on all threads. Each runs on one thread, so their number changes no figure. */
final class Sweep {
    private final Settings settings;
    private final int threads;

    /** One figure for each series, at a grid point and a seed. */
    @FunctionalInterface
    interface AtPoint {
        double[] measure(int point, long seed);
    }

    /** For each series, a figure for each grid point. */
    @FunctionalInterface
    interface WholeCurves {
        double[][] measure(long seed);
    }

    /** For measurements that each hold up to that many rows and features. It refuses if not even one would fit. */
    Sweep(Settings settings, int rows, int features) {
        this.settings = settings;
        // Twice the rows, for an estimator's own copies.
        double numbers = (double) rows * (features + 1);
        Memory.require(2, numbers, "Holding " + rows + " rows of " + features + " features", "Give fewer of either");
        int most = Workers.of(settings.threads()).threads();
        while (!Memory.fits(2.0 * most, numbers)) {
            most--;
        }
        this.threads = most;
    }

    List<Series> over(double[] grid, List<String> names, AtPoint measurement) {
        int seeds = settings.seeds();
        // The last points cost the most, so they run first, and no thread is left idle at the end.
        List<double[]> figures = Workers.of(threads)
                .map(
                        grid.length * seeds,
                        job -> measurement.measure(grid.length - 1 - job / seeds, settings.seedOf(job % seeds)));
        List<Series> series = new ArrayList<>();
        for (int s = 0; s < names.size(); s++) {
            double[][] values = new double[grid.length][seeds];
            for (int job = 0; job < figures.size(); job++) {
                values[grid.length - 1 - job / seeds][job % seeds] = figures.get(job)[s];
            }
            series.add(new Series(names.get(s), grid, values));
        }
        return series;
    }

    List<Series> curves(double[] grid, List<String> names, WholeCurves measurement) {
        List<double[][]> curves =
                Workers.of(threads).map(settings.seeds(), repeat -> measurement.measure(settings.seedOf(repeat)));
        return IntStream.range(0, names.size())
                .mapToObj(s -> Series.ofSeeds(
                        names.get(s), grid, curves.stream().map(all -> all[s]).toList()))
                .toList();
    }

    /** 0, 1, …, count − 1. */
    static double[] positions(int count) {
        return IntStream.range(0, count).asDoubleStream().toArray();
    }

    /** Each item's name with its figure, as in "relu: 0.5 (0.4 to 0.6); he2: 0.7 (0.6 to 0.9)". */
    static String listed(List<Series> series, Function<Series, Spread> figure) {
        return series.stream()
                .map(one -> one.name() + ": " + figure.apply(one).text())
                .collect(Collectors.joining("; "));
    }

    /** Whether a rule holds for every series. */
    static Verdict all(List<Series> series, Function<Series, Verdict> rule) {
        return series.stream().map(rule).reduce(Verdict.HOLDS, Verdict::and);
    }
}
