package io.github.indexfit.benchmarks;

import io.github.indexfit.Family;
import io.github.indexfit.Samples;
import io.github.indexfit.internal.bridge.Bridge;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.fit.Estimators;
import io.github.indexfit.internal.sample.ColumnStatistics;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.spec.Option;
import io.github.indexfit.io.DataFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Warm CPU time on a folder of CSV files whose target is y, against a tuned LightGBM, each on one thread. Row i is in fold i
 * mod 3. Each fold of a table under 2,000 rows is left out in turn, and only the first of a longer one.
 */
final class TableComparison {
    private static final int FOLDS = 3;
    private static final int SHORT_TABLE = 2000;

    private TableComparison() {}

    static void print(@Nullable String folder) throws IOException, InterruptedException {
        if (folder == null) {
            System.out.println("Skipped. Set TABLES to a folder of CSV files whose target is y.");
            return;
        }
        List<Path> files = trainingFiles(Path.of(folder));
        double auto = warmSeconds(files, ModelKind.AUTO);
        double multi = warmSeconds(files, ModelKind.MULTI);
        System.out.printf(Locale.ROOT, "%d fits: auto %.1f CPU seconds, multi %.1f%n", files.size(), auto, multi);
        if (Peer.LIGHTGBM.isPresent()) {
            double peer = Double.parseDouble(
                    ChildProcess.python(
                            "boosting.py",
                            Stream.concat(Stream.of("tables"), files.stream()).toArray())[0]);
            System.out.printf(Locale.ROOT, "  LightGBM with its tuning %.1f%n", peer);
            RatioLine.atMost("auto, time over that of LightGBM", auto / peer, 1.5);
            RatioLine.atMost("multi, time over that of LightGBM", multi / peer, 0.7);
        }
    }

    private static List<Path> trainingFiles(Path folder) throws IOException {
        List<Path> files = new ArrayList<>();
        try (Stream<Path> listed = Files.list(folder)) {
            for (Path table : listed.filter(path -> path.toString().endsWith(".csv"))
                    .sorted()
                    .toList()) {
                List<String> lines = Files.readAllLines(table);
                for (int fold = 0; fold < (lines.size() <= SHORT_TABLE ? FOLDS : 1); fold++) {
                    int left = fold;
                    Path file = Files.createTempFile("indexfit-benchmark-", ".csv");
                    file.toFile().deleteOnExit();
                    files.add(Files.write(
                            file,
                            IntStream.range(0, lines.size())
                                    .filter(line -> line == 0 || (line - 1) % FOLDS != left)
                                    .mapToObj(lines::get)
                                    .toList()));
                }
            }
        }
        return files;
    }

    /** The whole JVM's CPU time, with its collector and compiler, in a second round of the same fits. */
    private static double warmSeconds(List<Path> files, ModelKind kind) {
        double seconds = 0;
        for (int round = 0; round < 2; round++) {
            seconds = 0;
            for (Path file : files) {
                try (Samples samples = DataFiles.read(file, "y")) {
                    Rows rows = Bridge.unwrap(samples).rows(Workers.of(1));
                    ColumnStatistics survey = ColumnStatistics.of(rows, Family.GAUSSIAN);
                    boolean binary =
                            survey.leastLabel() == 0 && survey.greatestLabel() == 1 && !survey.hasFractionalLabels();
                    FitOptions options = FitOptions.defaults()
                            .with(Option.MODEL, kind)
                            .with(Option.THREADS, 1)
                            .with(Option.FAMILY, binary ? Family.BINOMIAL : Family.GAUSSIAN);
                    double start = cpuSeconds();
                    Estimators.fit(rows, Bridge.unwrap(samples).schema(), options);
                    seconds += cpuSeconds() - start;
                }
            }
        }
        return seconds;
    }

    private static double cpuSeconds() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis() / 1e3;
    }
}
