package io.github.indexfit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A class's simple name identifies it in the whole project. Sources are read, so that every module is covered. */
class ClassNamesTest {
    private static final Path PROJECT = Path.of("..");

    @Test
    void noTopLevelNameIsUsedTwice() throws IOException {
        Map<String, List<Path>> byName;
        try (Stream<Path> modules = Files.list(PROJECT)) {
            byName = modules.map(module -> module.resolve("src/main/java"))
                    .filter(Files::isDirectory)
                    .flatMap(sources -> classesUnder(sources).stream())
                    .collect(Collectors.groupingBy(
                            file -> file.getFileName().toString(), TreeMap::new, Collectors.toList()));
        }
        assertThat(byName).containsKeys("SingleIndex.java", "IndexRegression.java", "Main.java");
        assertThat(byName.values().stream().filter(files -> files.size() > 1)).isEmpty();
    }

    private static List<Path> classesUnder(Path sources) {
        try (Stream<Path> files = Files.walk(sources)) {
            return files.filter(file -> file.getFileName().toString().matches("\\w+\\.java"))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
