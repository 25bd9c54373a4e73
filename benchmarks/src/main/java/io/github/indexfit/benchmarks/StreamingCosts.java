package io.github.indexfit.benchmarks;

import io.github.indexfit.internal.linalg.Statistics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The commands that stream a long CSV of 20 features past a saved model, as whole processes. */
final class StreamingCosts {
    private static final int COLUMNS = 21;
    private static final int REPEATS = 3;

    private StreamingCosts() {}

    /** Against reading the same file into memory in a fresh JVM. */
    static void predict(int rows) throws IOException, InterruptedException {
        String model = model();
        try (PlantedCsv csv = PlantedCsv.write(COLUMNS, rows, Long.MAX_VALUE, true)) {
            String output = scratch(".csv");
            List<ProcessUsage> predictions = new ArrayList<>();
            double[] readings = new double[REPEATS];
            for (int k = 0; k < REPEATS; k++) {
                predictions.add(ProcessUsage.run(
                        List.of("./indexfit", "predict", model, csv.path().toString(), "-o", output)));
                readings[k] = Double.parseDouble(
                        ChildProcess.java(
                                "-XX:MaxRAMPercentage=70",
                                CsvReading.class,
                                "once",
                                csv.path().toString())[0]);
            }
            double seconds = ProcessUsage.median(predictions).seconds();
            System.out.printf(
                    Locale.ROOT,
                    "%d rows: predict %.2f s; reading alone, without start-up, %.2f s%n",
                    rows,
                    seconds,
                    Statistics.median(readings));
            RatioLine.atMost("predict, time over that of reading the file", seconds / Statistics.median(readings), 1.5);
        }
    }

    /** Both sizes are larger than the heap. */
    static void report(int rows) throws IOException, InterruptedException {
        String model = model();
        double[] megabytes = new double[2];
        for (int k = 0; k < megabytes.length; k++) {
            try (PlantedCsv csv = PlantedCsv.write(COLUMNS, k == 0 ? rows : 10L * rows, Long.MAX_VALUE, true)) {
                ProcessUsage run = ProcessUsage.run(List.of(
                        "env",
                        "JAVA_OPTS=-Xmx64m",
                        "./indexfit",
                        "report",
                        model,
                        csv.path().toString(),
                        "-o",
                        scratch(".html")));
                megabytes[k] = run.megabytes();
                System.out.printf(
                        Locale.ROOT,
                        "report on %d rows in a heap of 64 MB: %.1f s, peak %.0f MB%n",
                        csv.rows(),
                        run.seconds(),
                        megabytes[k]);
            }
        }
        RatioLine.atMost("peak memory with ten times the rows", megabytes[1] / megabytes[0], 1.1);
    }

    private static String model() throws IOException, InterruptedException {
        String model = scratch(".json");
        try (PlantedCsv csv = PlantedCsv.write(COLUMNS, 20_000, Long.MAX_VALUE, true)) {
            ChildProcess.run(List.of("./indexfit", "fit", csv.path().toString(), "--quiet", "-o", model));
        }
        return model;
    }

    private static String scratch(String suffix) throws IOException {
        Path file = Files.createTempFile("indexfit-benchmark-", suffix);
        file.toFile().deleteOnExit();
        return file.toString();
    }
}
