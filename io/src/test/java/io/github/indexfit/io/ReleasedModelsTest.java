package io.github.indexfit.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.IndexModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** The models and outputs that each release wrote for src/test/python/record_models.py. They are never rewritten. */
class ReleasedModelsTest {
    private static final Path FOLDER = Path.of("src/test/resources/models");

    /** Such as 0.1.0/multi. */
    static List<String> names() throws IOException {
        try (Stream<Path> files = Files.walk(FOLDER)) {
            return files.map(file -> FOLDER.relativize(file).toString())
                    .filter(name -> name.matches("\\d.*\\.json"))
                    .map(name -> name.replace(".json", ""))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("names")
    void savingAgainLosesNothing(String name, @TempDir Path scratch) throws IOException {
        Path released = FOLDER.resolve(name + ".json");
        Path again = scratch.resolve("again.json");
        ModelFiles.write(ModelFiles.read(released), again);

        Map<String, Object> values = values(released);
        // A later format may add keys, and these two then change.
        values.keySet().removeAll(List.of("/checksum", "/formatVersion"));
        assertThat(values.keySet()).anyMatch(key -> key.endsWith("/terms/0/link/type"));
        assertThat(values(again)).containsAllEntriesOf(values);
        assertReleasedOutputs(ModelFiles.read(again), name);
    }

    @ParameterizedTest
    @MethodSource("names")
    void aModelGivesTheReleasesPredictionsIntervalsAndIndices(String name) throws IOException {
        assertReleasedOutputs(ModelFiles.read(FOLDER.resolve(name + ".json")), name);
    }

    private static void assertReleasedOutputs(IndexModel model, String name) throws IOException {
        // The command line's test covers several outputs, and rows with lags.
        if (model.outputNames().size() > 1 || name.endsWith("lags")) {
            return;
        }
        List<Map<String, String>> rows = table(FOLDER.resolve(name).resolveSibling("new-rows.csv"));
        List<Map<String, String>> outputs = table(FOLDER.resolve(name + ".csv"));
        assertThat(outputs).hasSameSizeAs(rows).isNotEmpty();
        for (int i = 0; i < rows.size(); i++) {
            Map<String, String> row = rows.get(i);
            // Arrays cannot hold gaps. The command line's test covers those rows.
            if (model.featureNames().stream().anyMatch(feature -> "".equals(row.get(feature)))) {
                continue;
            }
            double[][] x = {
                model.featureNames().stream()
                        .mapToDouble(feature -> feature(row, feature))
                        .toArray()
            };
            double[] offset = {model.hasOffset() ? feature(row, "log_exposure") : 0};
            Map<String, Double> actual = new HashMap<>(Map.of("prediction", model.predict(x, offset)[0]));
            if (outputs.get(i).containsKey("lower")) {
                double[] ends = model.intervals(x, offset, 0.9)[0];
                actual.putAll(Map.of("lower", ends[0], "upper", ends[1]));
            }
            if (outputs.get(i).containsKey("meanLower")) {
                double[] ends = model.confidenceIntervals(x, offset, 0.9)[0];
                actual.putAll(Map.of("meanLower", ends[0], "meanUpper", ends[1]));
            }
            double[] indices = outputs.get(i).containsKey("index1") ? model.indices(x)[0] : new double[0];
            IntStream.range(0, indices.length).forEach(k -> actual.put("index" + (k + 1), indices[k]));

            assertThat(actual).containsOnlyKeys(outputs.get(i).keySet());
            for (Map.Entry<String, String> cell : outputs.get(i).entrySet()) {
                double expected = Double.parseDouble(cell.getValue());
                // Sums may be taken in another order.
                assertThat(actual.get(cell.getKey()))
                        .as("%s of row %d", cell.getKey(), i + 1)
                        .isCloseTo(expected, within(1e-12 * (1 + Math.abs(expected))));
            }
        }
    }

    /** A number, a boolean, or the indicator of "column=level". */
    private static double feature(Map<String, String> row, String name) {
        String[] parts = name.split("=");
        String cell = row.get(parts[0]);
        if (parts.length == 2) {
            return cell.equals(parts[1]) ? 1 : 0;
        }
        return switch (cell) {
            case "true" -> 1;
            case "false" -> 0;
            default -> Double.parseDouble(cell);
        };
    }

    private static List<Map<String, String>> table(Path file) throws IOException {
        List<String[]> lines = Files.readAllLines(file).stream()
                .map(line -> line.split(",", -1))
                .toList();
        List<Map<String, String>> rows = new ArrayList<>();
        for (String[] cells : lines.subList(1, lines.size())) {
            Map<String, String> row = new HashMap<>();
            IntStream.range(0, cells.length).forEach(j -> row.put(lines.get(0)[j], cells[j]));
            rows.add(row);
        }
        return rows;
    }

    /** Every number, string, boolean and null of a JSON file, by its pointer. */
    private static Map<String, Object> values(Path file) throws IOException {
        Map<String, Object> values = new HashMap<>();
        try (JsonParser parser = new JsonFactory().createParser(ObjectReadContext.empty(), Files.readString(file))) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token.isScalarValue()) {
                    String pointer = parser.streamReadContext().pathAsPointer().toString();
                    values.put(pointer, token.isNumeric() ? parser.getDoubleValue() + 0.0 : parser.getString());
                }
            }
        }
        return values;
    }
}
