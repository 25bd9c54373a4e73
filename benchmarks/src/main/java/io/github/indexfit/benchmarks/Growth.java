package io.github.indexfit.benchmarks;

import io.github.indexfit.IndexModel;
import io.github.indexfit.Metrics;
import io.github.indexfit.MultiIndex;
import io.github.indexfit.Samples;
import io.github.indexfit.SingleIndex;
import io.github.indexfit.SparseNetwork;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.io.DataFiles;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The CPU time of a fit on one thread as a table widens: Growth [MODEL...]. Ten times the features should cost at most ten
 * times as much, and a hundred times the levels at most three times, beside a constant.
 */
public final class Growth {
    private static final Map<String, Function<Samples, IndexModel>> MODELS = Map.of(
            "single", SingleIndex.defaults().withThreads(1)::fit,
            "multi", MultiIndex.defaults().withThreads(1)::fit,
            "network", SparseNetwork.defaults().withThreads(1)::fit);
    private static final double NOISE = 0.1;

    private Growth() {}

    /** Planted rows of some size, with a second part that one index cannot fit if they are {@code bent}. */
    @FunctionalInterface
    private interface Design {
        Samples of(int size, boolean bent) throws IOException;
    }

    public static void main(String[] args) throws IOException {
        for (String model : args.length == 0 ? List.of("single", "multi", "network") : List.of(args)) {
            compare(model, "features", Growth::dense, 100, 1000, 10);
            compare(model, "levels", Growth::shops, 30, 3000, 3);
        }
    }

    private static void compare(String model, String unit, Design design, int small, int large, double target)
            throws IOException {
        // The first fit warms the compiler up.
        measure(model, design, small);
        double[] narrow = measure(model, design, small);
        double[] wide = measure(model, design, large);
        System.out.printf(
                Locale.ROOT,
                "%s: %.1f s and held-out R2 %.3f at %d %s; %.1f s and %.3f at %d%n",
                model,
                narrow[0],
                narrow[1],
                small,
                unit,
                wide[0],
                wide[1],
                large);
        RatioLine.atMost(model + ", time at " + large + " " + unit + " over " + small, wide[0] / narrow[0], target);
    }

    /** The seconds, and the held-out R². */
    private static double[] measure(String model, Design design, int size) throws IOException {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        try (Samples samples = design.of(size, !model.equals("single"))) {
            long start = threads.getCurrentThreadCpuTime();
            IndexModel fitted = Objects.requireNonNull(MODELS.get(model), "The models are single, multi and network")
                    .apply(samples);
            double seconds = (threads.getCurrentThreadCpuTime() - start) / 1e9;
            return new double[] {
                seconds, fitted.summary().heldOut().map(Metrics::r2).orElse(Double.NaN)
            };
        }
    }

    /** 10,000 rows, with directions that use every feature. */
    private static Samples dense(int width, boolean bent) {
        SplittableRandom random = new SplittableRandom(width);
        double[] first = Dense.unit(Dense.gaussian(width, random));
        double[] second = Dense.unit(Dense.gaussian(width, random));
        double[][] x = new double[10_000][];
        double[] y = new double[x.length];
        for (int i = 0; i < x.length; i++) {
            x[i] = Dense.gaussian(width, random);
            double z = Dense.dot(x[i], first);
            y[i] = (bent ? Math.max(0, z) - Math.max(0, Dense.dot(x[i], second)) : Math.tanh(z))
                    + NOISE * random.nextGaussian();
        }
        return Samples.of(x, y);
    }

    /** 30,000 rows of ten numbers and a shop, whose effect is inside the link. */
    private static Samples shops(int levels, boolean bent) throws IOException {
        SplittableRandom random = new SplittableRandom(levels);
        double[] effects = Dense.gaussian(levels, random);
        List<String> lines = new ArrayList<>(List.of("shop,a,b,c,d,e,f,g,h,i,j,y"));
        for (int i = 0; i < 30_000; i++) {
            double[] x = Dense.gaussian(10, random);
            double y = Math.tanh(x[0] - x[1] + 0.7 * effects[i % levels])
                    + (bent ? Math.abs(x[2]) : 0)
                    + NOISE * random.nextGaussian();
            lines.add("s" + i % levels + ","
                    + Arrays.stream(x).mapToObj(Double::toString).collect(Collectors.joining(",")) + "," + y);
        }
        Path file = Files.createTempFile("indexfit-benchmark-", ".csv");
        try {
            return DataFiles.read(Files.write(file, lines));
        } finally {
            Files.delete(file);
        }
    }
}
