package io.github.indexfit.benchmarks;

import io.github.indexfit.Family;
import io.github.indexfit.IndexModel;
import io.github.indexfit.InvalidInputException;
import io.github.indexfit.MultiIndex;
import io.github.indexfit.Samples;
import io.github.indexfit.SingleIndex;
import io.github.indexfit.SparseNetwork;
import io.github.indexfit.io.DataReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How often prediction intervals hold fresh responses in each fifth of the predictions, and how often 95% confidence
 * intervals hold the true mean: {@code PredictionCoverage [KEY=VALUE...]}.
 *
 * <p>The keys are rows (4000), tables (20), level (0.9), model (single, multi or network) and only (kinds of {@link
 * NoisyTable}, with commas). With files=A.csv,B.csv those are cross-validated instead, in five folds, under the key family
 * (gaussian). They have a header, no quotes and the target last.
 */
public final class PredictionCoverage {
    private static final int FRESH_ROWS = 10_000;
    private static final int FIFTHS = 5;
    private static final int FOLDS = 5;
    private static final List<String> KEYS = List.of("rows", "tables", "level", "model", "only", "files", "family");

    private final Map<String, String> settings;
    private final double level;

    private PredictionCoverage(Map<String, String> settings) {
        this.settings = settings;
        level = Double.parseDouble(settings.getOrDefault("level", "0.9"));
    }

    public static void main(String[] args) throws IOException {
        Map<String, String> settings = new HashMap<>();
        for (String argument : args) {
            String[] pair = argument.split("=", 2);
            if (pair.length < 2 || !KEYS.contains(pair[0])) {
                throw new IllegalArgumentException("Give KEY=VALUE with a key among " + KEYS + ", not " + argument);
            }
            settings.put(pair[0], pair[1]);
        }
        new PredictionCoverage(settings).run();
    }

    private void run() throws IOException {
        System.out.printf(
                "%-14s %-29s %5s %8s %9s %6s %7s%n",
                "table", "% held, by fifth", "sd", "within 3", "width", "mean", "refused");
        if (settings.containsKey("files")) {
            for (String file : items("files")) {
                crossValidate(Path.of(file));
            }
            return;
        }
        for (NoisyTable kind : NoisyTable.values()) {
            if (!settings.containsKey("only") || items("only").contains(kind.label())) {
                simulate(kind);
            }
        }
    }

    private List<String> items(String key) {
        return List.of(settings.getOrDefault(key, "").split(",", -1));
    }

    private void simulate(NoisyTable kind) throws IOException {
        DataReader reader = DataReader.defaults().withFamily(kind.family);
        reader = switch (kind) {
            case EXPOSURE -> reader.withOffset("offset").withIgnore(List.of("weight"));
            case WEIGHTED -> reader.withWeights("weight").withIgnore(List.of("offset"));
            default -> reader.withIgnore(List.of("offset", "weight"));
        };
        Random random = new Random(kind.label().hashCode());
        Tally tally = new Tally();
        for (int table = Integer.parseInt(settings.getOrDefault("tables", "20")); table > 0; table--) {
            List<String> lines = Stream.generate(() -> kind.draw(random).line())
                    .limit(Integer.parseInt(settings.getOrDefault("rows", "4000")))
                    .toList();
            List<NoisyTable.Row> fresh =
                    Stream.generate(() -> kind.draw(random)).limit(FRESH_ROWS).toList();
            try {
                IndexModel model = fit(reader, NoisyTable.HEADER, lines, kind.family, kind == NoisyTable.OUTLIERS);
                Scored scored = Scored.of(
                        model,
                        NoisyTable.HEADER,
                        fresh.stream().map(NoisyTable.Row::line).toList());
                tally.addResponses(model, scored);
                tally.addMeans(model, scored, fresh);
            } catch (InvalidInputException e) {
                tally.refused++;
            }
        }
        tally.print(kind.label());
    }

    private void crossValidate(Path file) throws IOException {
        Family family =
                Family.valueOf(settings.getOrDefault("family", "gaussian").toUpperCase(Locale.ROOT));
        List<String> lines = Files.readAllLines(file);
        Tally tally = new Tally();
        for (int fold = 0; fold < FOLDS; fold++) {
            List<String> training = new ArrayList<>();
            List<String> test = new ArrayList<>();
            for (int i = 1; i < lines.size(); i++) {
                (i % FOLDS == fold ? test : training).add(lines.get(i));
            }
            IndexModel model = fit(DataReader.defaults().withFamily(family), lines.get(0), training, family, false);
            tally.addResponses(model, Scored.of(model, lines.get(0), test));
        }
        tally.print(String.valueOf(file.getFileName()).replace(".csv", ""));
    }

    private IndexModel fit(DataReader reader, String header, List<String> lines, Family family, boolean robust)
            throws IOException {
        Path file = Files.createTempFile("coverage", ".csv");
        try {
            Files.writeString(file, header + "\n" + String.join("\n", lines) + "\n");
            try (Samples samples = reader.read(file)) {
                String model = settings.getOrDefault("model", "single");
                return switch (model) {
                    case "single" ->
                        SingleIndex.defaults()
                                .withFamily(family)
                                .withRobust(robust)
                                .fit(samples);
                    case "multi" ->
                        MultiIndex.defaults()
                                .withFamily(family)
                                .withRobust(robust)
                                .fit(samples);
                    case "network" ->
                        SparseNetwork.defaults()
                                .withFamily(family)
                                .withRobust(robust)
                                .fit(samples);
                    default -> throw new IllegalStateException("model is single, multi or network, not " + model);
                };
            }
        } finally {
            Files.delete(file);
        }
    }

    /** Lines of CSV as a model takes them. */
    private record Scored(List<double[]> x, List<Double> offsets, List<Double> y) {
        static Scored of(IndexModel model, String header, List<String> lines) {
            List<String> columns = List.of(header.split(",", -1));
            List<String> features = model.featureNames();
            Scored scored = new Scored(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
            for (String line : lines) {
                String[] cells = line.split(",", -1);
                double[] row = new double[features.size()];
                for (int k = 0; k < row.length; k++) {
                    String[] name = features.get(k).split("=", 2);
                    String cell = cells[columns.indexOf(name[0])];
                    row[k] = name.length == 1 ? Double.parseDouble(cell) : cell.equals(name[1]) ? 1 : 0;
                }
                scored.x.add(row);
                scored.offsets.add(model.hasOffset() ? Double.parseDouble(cells[columns.indexOf("offset")]) : 0);
                scored.y.add(Double.parseDouble(cells[cells.length - 1]));
            }
            return scored;
        }

        double[][] rows() {
            return x.toArray(double[][]::new);
        }

        double[] knownTerms() {
            return offsets.stream().mapToDouble(Double::doubleValue).toArray();
        }
    }

    private final class Tally {
        private final List<double[]> coverages = new ArrayList<>();
        private final List<Double> widths = new ArrayList<>();
        private final List<Double> meansHeld = new ArrayList<>();
        private int refused;

        void addResponses(IndexModel model, Scored rows) {
            double[] predicted = model.predict(rows.rows(), rows.knownTerms());
            double[][] ends = model.intervals(rows.rows(), rows.knownTerms(), level);
            List<Integer> order = IntStream.range(0, predicted.length)
                    .boxed()
                    .sorted(Comparator.comparingDouble(i -> predicted[i]))
                    .toList();
            double[] held = new double[FIFTHS];
            Arrays.setAll(
                    held,
                    f -> order.subList(f * order.size() / FIFTHS, (f + 1) * order.size() / FIFTHS).stream()
                            .mapToInt(i -> holds(ends[i], rows.y().get(i)))
                            .average()
                            .orElseThrow());
            coverages.add(held);
            widths.add(Arrays.stream(ends)
                    .mapToDouble(end -> end[1] - end[0])
                    .average()
                    .orElseThrow());
        }

        void addMeans(IndexModel model, Scored rows, List<NoisyTable.Row> truth) {
            if (!Double.isNaN(truth.get(0).mean())) {
                double[][] ends = model.confidenceIntervals(rows.rows(), rows.knownTerms(), 0.95);
                meansHeld.add(IntStream.range(0, ends.length)
                        .map(i -> holds(ends[i], truth.get(i).mean()))
                        .average()
                        .orElseThrow());
            }
        }

        /** "within 3" is the share of all tables' fifths whose coverage is within 3 points of the level. */
        void print(String label) {
            double[] all = coverages.stream().flatMapToDouble(Arrays::stream).toArray();
            double overall = Arrays.stream(all).average().orElse(Double.NaN);
            StringBuilder fifths = new StringBuilder();
            for (int f = 0; f < FIFTHS; f++) {
                int fifth = f;
                fifths.append(String.format(
                        Locale.ROOT, "%5.1f ", mean(coverages.stream().map(held -> held[fifth]))));
            }
            System.out.printf(
                    Locale.ROOT,
                    "%-14s %s%5.1f %7.0f%% %9.3g %6.1f %7d%n",
                    label,
                    fifths,
                    Math.sqrt(mean(Arrays.stream(all).mapToObj(held -> Math.pow(held - overall, 2)))),
                    mean(Arrays.stream(all).mapToObj(held -> Math.abs(held - 100 * level) <= 3 ? 100.0 : 0.0)),
                    mean(widths.stream()),
                    mean(meansHeld.stream()),
                    refused);
        }
    }

    /** In per cent. */
    private static int holds(double[] ends, double value) {
        return ends[0] <= value && value <= ends[1] ? 100 : 0;
    }

    private static double mean(Stream<Double> values) {
        return values.mapToDouble(Double::doubleValue).average().orElse(Double.NaN);
    }
}
