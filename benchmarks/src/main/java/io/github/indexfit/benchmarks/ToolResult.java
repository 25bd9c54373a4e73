package io.github.indexfit.benchmarks;

import io.github.indexfit.IndexModel;
import io.github.indexfit.Samples;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.io.DataFiles;
import io.github.indexfit.io.ModelFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One tool's result on planted data. NaN marks a figure that does not apply.
 *
 * @param megabytes the peak resident memory of its process
 * @param error 1 − R² against the clean labels of the test rows
 * @param miss 1 − |cosine| between the planted direction and the one found
 */
record ToolResult(String name, double seconds, double megabytes, int threads, double error, double miss) {
    private static final int REPEATS = 3;
    /** The compiler is still at work for the first few fits. */
    private static final double WARM_UP_SECONDS = 10;

    /** A fit this long is timed once. */
    private static final double LONG_SECONDS = 8;

    private static final String COLUMNS = "  %-32s %8s %8s %8s %11s %12s%n";

    /** The median of a few whole processes, start-up and reading included. */
    static ToolResult cold(PlantedArrays data, String kind) throws IOException, InterruptedException {
        Startup.prepareLauncher();
        Path folder = Files.createTempDirectory("indexfit-benchmark-");
        Path model = folder.resolve("model.json");
        try {
            List<ProcessUsage> runs = new ArrayList<>();
            do {
                runs.add(ProcessUsage.run(List.of(
                        "./indexfit",
                        "fit",
                        data.train().toString(),
                        "--model",
                        kind,
                        "--quiet",
                        "-o",
                        model.toString())));
            } while (runs.size() < REPEATS && runs.get(0).seconds() < LONG_SECONDS);
            ProcessUsage run = ProcessUsage.median(runs);
            return ours("indexfit, whole process", run.seconds(), run.megabytes(), ModelFiles.read(model), data);
        } finally {
            Files.deleteIfExists(model);
            Files.delete(folder);
        }
    }

    /** The median of a few fits in this JVM, on rows already read, after a warm-up. */
    static ToolResult warm(PlantedArrays data, Function<Samples, IndexModel> estimator) {
        try (Samples samples = DataFiles.read(data.train())) {
            Warm warm = Warm.of(() -> estimator.apply(samples));
            return ours("indexfit, warm fit", warm.seconds(), Double.NaN, warm.model(), data);
        }
    }

    /** A fit with its median seconds after a warm-up. */
    record Warm(IndexModel model, double seconds) {
        static Warm of(Supplier<IndexModel> fit) {
            long start = System.nanoTime();
            IndexModel model;
            do {
                model = fit.get();
            } while (secondsSince(start) < WARM_UP_SECONDS);
            double[] seconds = new double[secondsSince(start) < WARM_UP_SECONDS + LONG_SECONDS ? REPEATS : 1];
            for (int k = 0; k < seconds.length; k++) {
                start = System.nanoTime();
                model = fit.get();
                seconds[k] = secondsSince(start);
            }
            return new Warm(model, Statistics.median(seconds));
        }
    }

    private static double secondsSince(long nanoTime) {
        return (System.nanoTime() - nanoTime) / 1e9;
    }

    private static ToolResult ours(
            String name, double seconds, double megabytes, IndexModel model, PlantedArrays data) {
        try (Samples test = DataFiles.read(data.test())) {
            boolean single = data.simulation().scenario().terms() == 1;
            double miss = single ? miss(model.terms().get(0).weights(), data) : Double.NaN;
            int threads = Runtime.getRuntime().availableProcessors();
            return new ToolResult(
                    name, seconds, megabytes, threads, 1 - model.score(test).r2(), miss);
        }
    }

    /** A peer's fitting call alone. Its script prints the seconds, the threads, the error and any direction. */
    static ToolResult peer(Peer peer, String script, PlantedArrays data, String setting)
            throws IOException, InterruptedException {
        ProcessUsage run = ProcessUsage.run(List.of(
                peer.interpreter(), script, data.train().toString(), data.test().toString(), setting));
        double[] numbers =
                Arrays.stream(run.words()).mapToDouble(Double::parseDouble).toArray();
        double miss = numbers.length > 3 ? miss(Arrays.copyOfRange(numbers, 3, numbers.length), data) : Double.NaN;
        String name = peer.title() + ", call alone";
        return new ToolResult(name, numbers[0], run.megabytes(), (int) numbers[1], numbers[2], miss);
    }

    private static double miss(double[] found, PlantedArrays data) {
        double length = Dense.length(found);
        return length == 0 ? 1 : 1 - Math.abs(Dense.dot(found, data.simulation().direction())) / length;
    }

    static void printHeading(String title) {
        System.out.println(title);
        System.out.printf(COLUMNS, "", "seconds", "peak MB", "threads", "test error", "1 - overlap");
    }

    ToolResult printed() {
        System.out.printf(
                COLUMNS,
                name,
                cell("%.2f", seconds),
                cell("%.0f", megabytes),
                threads,
                cell("%.1e", error),
                cell("%.1e", miss));
        return this;
    }

    private static String cell(String format, double value) {
        return Double.isNaN(value) ? "-" : String.format(Locale.ROOT, format, value);
    }
}
