package io.github.indexfit.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.IndexModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Every release must open these files, so they are never written again: a new format version adds a folder. The
 * expected predictions were computed from the files with NumPy and SciPy's BSpline, as docs/model-file.md describes.
 */
class SavedFixturesTest {
    private static final Path FIXTURES = Path.of("src/test/resources/models");

    @ParameterizedTest
    @ValueSource(strings = {"v1/single", "v1/given-link", "v1/multi", "v1/network", "v1/pruned", "v1/links"})
    void anOldFileGivesItsOldPredictions(String name, @TempDir Path folder) throws IOException {
        IndexModel model = ModelFiles.read(FIXTURES.resolve(name + ".json"));
        ModelFiles.write(model, folder.resolve("again.json"));
        IndexModel again = ModelFiles.read(folder.resolve("again.json"));
        List<String> lines = Files.readAllLines(FIXTURES.resolve(name + ".csv"));
        assertThat(lines).hasSize(11);
        for (String line : lines.subList(1, lines.size())) {
            double[] cells = Arrays.stream(line.split(","))
                    .mapToDouble(Double::parseDouble)
                    .toArray();
            double[][] x = {Arrays.copyOfRange(cells, 2, cells.length)};
            double[] offset = {cells[1]};
            assertThat(model.predict(x, offset)[0]).isCloseTo(cells[0], within(1e-12));
            assertThat(again.predict(x, offset)).isEqualTo(model.predict(x, offset));
        }
    }

    @Test
    void anOldFileGivesItsOldIntervals() {
        IndexModel model = ModelFiles.read(FIXTURES.resolve("v1/given-link.json"));
        double[] ends = model.intervals(new double[][] {{2.46, 0.32, -0.46, 1.87}}, new double[] {0.97}, 0.9)[0];
        // The score of rank 28 among 30, times the root of the Poisson mean.
        double radius = 1.9332634586041384 * Math.sqrt(20.564488224256586);
        assertThat(ends)
                .containsExactly(
                        new double[] {20.564488224256586 - radius, 20.564488224256586 + radius}, within(1e-11));
    }
}
