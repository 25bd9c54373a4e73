package io.github.indexfit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** What each release printed, for record_interface.py here and record_models.py in io, must still be printed. */
class ReleasedInterfaceTest {
    private static final Path RELEASED = Path.of("src/test/resources/released");
    private static final Path MODELS = Path.of("../io/src/test/resources/models");
    private static final Pattern FLAG = Pattern.compile("(?m)^ +(?:(-\\w), )?(--[\\w-]+)( \\S)?");

    static List<String> releases() {
        return List.of("0.1.0", "0.2.0");
    }

    @ParameterizedTest
    @MethodSource("releases")
    void everyCommandKeepsItsFlags(String release) throws IOException {
        List<String> released = Files.readAllLines(RELEASED.resolve(release + "/flags.txt"));
        List<String> present = new ArrayList<>();
        for (String command :
                released.stream().map(line -> line.split(" ")[0]).distinct().toList()) {
            for (Matcher flag = FLAG.matcher(Run.ok(command, "--help").out()); flag.find(); ) {
                String value = flag.group(3) == null ? "" : " VALUE";
                present.add(command + " " + flag.group(2) + value);
                if (flag.group(1) != null) {
                    present.add(command + " " + flag.group(1) + value);
                }
            }
        }
        assertThat(released).isNotEmpty().isSubsetOf(present);
    }

    @Test
    void everyJsonKeyKeepsItsKindOfValue(@TempDir Path scratch) throws IOException {
        Set<String> present = new TreeSet<>();
        for (String line : Files.readAllLines(RELEASED.resolve("runs.txt"))) {
            Object[] words = Stream.of(line.split(" "))
                    .map(word -> word.equals("DATA")
                            ? MODELS.resolve("0.2.0/training-rows.csv")
                            : word.replace("OUT", scratch.toString()))
                    .toArray();
            String printed = Run.ok(words).out();
            if (line.contains("--json")) {
                addKeys(words[0].toString(), printed, present);
            }
        }
        for (String release : releases()) {
            assertThat(Files.readAllLines(RELEASED.resolve(release + "/keys.txt")))
                    .isNotEmpty()
                    .isSubsetOf(present);
        }
    }

    static List<String> models() throws IOException {
        try (Stream<Path> files = Files.walk(MODELS)) {
            return files.map(file -> MODELS.relativize(file).toString())
                    .filter(name -> name.matches("\\d.*\\.json"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("models")
    void predictGivesTheReleasesColumns(String model) throws IOException {
        Run released = new Run(0, Files.readString(MODELS.resolve(model.replace(".json", ".csv"))), "");
        String header = released.out().lines().findFirst().orElseThrow();
        List<Object> words = new ArrayList<>(
                List.of("predict", MODELS.resolve(model), MODELS.resolve(model).resolveSibling("new-rows.csv")));
        Map.of(
                        "index1",
                        List.of("--indices"),
                        "lower",
                        List.of("--interval", 0.9),
                        "meanLower",
                        List.of("--confidence", 0.9))
                .forEach((column, option) -> words.addAll(header.contains(column) ? option : List.of()));
        Run present = Run.ok(words.toArray());
        assertThat(present.out().lines().findFirst()).hasValue(header);
        for (String column : header.split(",")) {
            if (column.equals("prediction") && header.contains(",p_")) {
                assertThat(classes(present)).isEqualTo(classes(released));
                continue;
            }
            // Sums may be taken in another order, and the largest values are a few hundred.
            assertThat(present.column(column)).as(column).containsExactly(released.column(column), within(1e-10));
        }
    }

    private static List<String> classes(Run run) {
        return run.out().lines().map(line -> line.split(",", -1)[0]).toList();
    }

    @ParameterizedTest
    @MethodSource("models")
    void showOpensAReleasedModel(String model) {
        assertThat(Run.ok("show", MODELS.resolve(model)).out()).containsPattern("for .+: \\d+ rows");
    }

    /** Adds each key's path, such as "fit.terms[].share", alone and with the kind of its value. */
    private static void addKeys(String command, String json, Set<String> keys) {
        try (JsonParser parser = new JsonFactory().createParser(ObjectReadContext.empty(), json)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token == JsonToken.PROPERTY_NAME) {
                    String pointer = parser.streamReadContext().pathAsPointer().toString();
                    String path = command + pointer.replaceAll("/\\d+", "[]").replace('/', '.');
                    keys.add(path);
                    keys.add(path + " " + kind(parser.nextToken()));
                }
            }
        }
    }

    private static String kind(JsonToken token) {
        return switch (token) {
            case START_OBJECT -> "object";
            case START_ARRAY -> "array";
            case VALUE_STRING -> "string";
            case VALUE_TRUE, VALUE_FALSE -> "boolean";
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> "number";
            default -> "null";
        };
    }
}
