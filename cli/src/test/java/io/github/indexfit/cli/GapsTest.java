package io.github.indexfit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GapsTest {
    @TempDir
    Path folder;

    private Path table(String name, String header, IntFunction<String> row) throws IOException {
        return Files.write(
                folder.resolve(name),
                Stream.concat(Stream.of(header), IntStream.range(0, 120).mapToObj(row))
                        .toList());
    }

    @Test
    void aModelKeepsItsMarks() throws IOException {
        Path data = table(
                "data.csv",
                "region,x,y",
                i -> (i % 2 == 0 ? "NA," : "EU,") + (i == 7 ? -999 : i % 11) + "," + (i % 11 + 5 * (i % 2)));
        Path model = folder.resolve("model.json");
        assertThat(Run.ok("fit", data, "--na", "-999", "--link", "z", "-o", model, "--json")
                        .json()
                        .count("rows"))
                .isEqualTo(119);
        double[] predicted = Run.ok("predict", model, data).column("prediction");
        assertThat(predicted[7]).isNaN();
        assertThat(predicted[8]).isCloseTo(8, within(0.01));
        assertThat(Run.ok("evaluate", model, data).err()).contains("Dropped 1 of 120");
        assertThat(Run.ok("predict", model, data, "--na", "").column("prediction")[7])
                .isCloseTo(-994, within(1.0));
    }

    @Test
    void aFitThatHadToImputePredictsEveryRow() throws IOException {
        Path data = table(
                "data.csv",
                "pool,lane,x,y",
                i -> (i % 4 == 0 ? "yes," : ",") + (i % 4 == 1 ? i % 3 + "," : "NA,") + i % 11 + ","
                        + (i % 11 + (i % 4 == 0 ? 6 : 0)));
        Path model = folder.resolve("model.json");
        assertThat(Run.ok("fit", data, "--ignore", "lane", "--link", "z", "-o", model)
                        .out())
                .contains("(missing)");
        assertThat(Run.ok("predict", model, data).column("prediction"))
                .startsWith(new double[] {6, 1, 2, 3, 10}, within(0.05));

        Path sparse = table("sparse.csv", "a,b,y", i -> (i % 2 == 0 ? i % 7 + ",," : "," + i % 5 + ",") + i % 7);
        assertThat(Run.ok("fit", sparse, "-o", model).err()).contains("would leave 0 of 120 rows");
        assertThat(Run.ok("predict", model, sparse).column("prediction"))
                .hasSize(120)
                .doesNotContain(Double.NaN);
        assertThat(Run.ok("cv", sparse, "--link", "z").err()).contains("are imputed");
    }

    @Test
    void losingMostRowsIsAWarningThatQuietKeeps() throws IOException {
        Path data = table("data.csv", "x,y", i -> (i % 3 == 0 ? i + "," : ",") + (i + i % 7));
        Path model = folder.resolve("model.json");
        assertThat(Run.ok("fit", data, "--quiet", "-o", model).err()).isEmpty();
        assertThat(Run.ok("show", model, "--quiet", "--json")
                        .json()
                        .strings("warnings")
                        .get(0))
                .contains("80 of 120");
    }
}
