package io.github.indexfit.benchmarks.scoreboard;

import io.github.indexfit.IndexModel;
import io.github.indexfit.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The pooled out-of-fold R² of numeric CSV files with a header and the target last. Row i is in fold i mod 5. */
final class TableBoard {
    private static final int FOLDS = 5;

    private record Fold(double[] predicted, double[] actual, double seconds) {}

    private TableBoard() {}

    static void print(Path folder, Options options, Executor pool) throws IOException {
        List<Function<Samples, IndexModel>> estimators =
                options.models().stream().map(DefaultEstimators::named).toList();
        Map<String, double[][]> tables = read(folder, options);
        Lines.print("table", "%8s %8s", "R2", "CPU s");
        for (int m = 0; m < estimators.size(); m++) {
            String model = options.models().get(m);
            Map<String, List<CompletableFuture<Fold>>> started = new TreeMap<>();
            for (Map.Entry<String, double[][]> table : tables.entrySet()) {
                started.put(table.getKey(), start(estimators.get(m), table.getValue(), pool));
            }
            double sumOfR2 = 0;
            double sumOfSeconds = 0;
            for (Map.Entry<String, List<CompletableFuture<Fold>>> table : started.entrySet()) {
                List<Fold> folds =
                        table.getValue().stream().map(CompletableFuture::join).toList();
                double r2 = Vectors.r2(pooled(folds, Fold::predicted), pooled(folds, Fold::actual));
                double seconds = folds.stream().mapToDouble(Fold::seconds).sum();
                Lines.print(model + "/" + table.getKey(), "%8.4f %8.2f", r2, seconds);
                sumOfR2 += r2;
                sumOfSeconds += seconds;
            }
            Lines.print(model + ": mean R2, total seconds", "%8.4f %8.2f", sumOfR2 / tables.size(), sumOfSeconds);
        }
    }

    private static List<CompletableFuture<Fold>> start(
            Function<Samples, IndexModel> estimator, double[][] rows, Executor pool) {
        List<CompletableFuture<Fold>> folds = new ArrayList<>();
        for (int k = 0; k < FOLDS; k++) {
            double[][] training = select(rows, k, false);
            double[][] test = select(rows, k, true);
            folds.add(CompletableFuture.supplyAsync(
                    () -> {
                        Trial trial = new Trial(0, 1);
                        IndexModel model = trial.fit(estimator, features(training), targets(training));
                        return new Fold(model.predict(features(test)), targets(test), trial.seconds());
                    },
                    pool));
        }
        return folds;
    }

    private static double[][] select(double[][] rows, int fold, boolean inside) {
        return IntStream.range(0, rows.length)
                .filter(i -> (i % FOLDS == fold) == inside)
                .mapToObj(i -> rows[i])
                .toArray(double[][]::new);
    }

    private static double[][] features(double[][] rows) {
        return Arrays.stream(rows)
                .map(row -> Arrays.copyOf(row, row.length - 1))
                .toArray(double[][]::new);
    }

    private static double[] targets(double[][] rows) {
        return Vectors.map(rows, row -> row[row.length - 1]);
    }

    private static double[] pooled(List<Fold> folds, Function<Fold, double[]> part) {
        return folds.stream().map(part).flatMapToDouble(Arrays::stream).toArray();
    }

    private static Map<String, double[][]> read(Path folder, Options options) throws IOException {
        if (!Files.isDirectory(folder)) {
            throw new IllegalArgumentException(folder + " is not a folder.");
        }
        Map<String, double[][]> tables = new TreeMap<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                String name = file.getFileName().toString();
                if (name.endsWith(".csv") && options.selects(name)) {
                    try {
                        tables.put(name.substring(0, name.length() - ".csv".length()), numbers(file));
                    } catch (NumberFormatException e) {
                        System.err.println("Skipping " + name + ", which is not numeric.");
                    }
                }
            }
        }
        if (tables.isEmpty()) {
            throw new IllegalArgumentException("No numeric CSV file in " + folder + " is selected.");
        }
        return tables;
    }

    private static double[][] numbers(Path file) throws IOException {
        return Files.readAllLines(file).stream()
                .skip(1)
                .filter(line -> !line.isBlank())
                .map(line -> Options.items(line).stream()
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .toArray(double[][]::new);
    }
}
