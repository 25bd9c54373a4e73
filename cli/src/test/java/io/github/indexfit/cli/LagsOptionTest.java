package io.github.indexfit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A series whose answer is exact: y = x − 2 · x of the row before + ½ · y of the row before, in two trials of 60 rows. */
class LagsOptionTest {
    @TempDir
    Path folder;

    private final double[] y = new double[120];

    private Path series(String name, int gapInX, int gapInY) throws IOException {
        double[] x = new Random(1).doubles(y.length).toArray();
        List<String> lines = new ArrayList<>(List.of("trial,x,y"));
        for (int i = 0; i < y.length; i++) {
            y[i] = i % 60 == 0 ? 5 : x[i] - 2 * x[i - 1] + y[i - 1] / 2;
            lines.add("t" + i / 60 + "," + (i == gapInX ? "" : x[i]) + "," + (i == gapInY ? "" : y[i]));
        }
        return Files.write(folder.resolve(name), lines);
    }

    @Test
    void gapsAndGroupsEndASeriesInTheFitAndInPredictions() throws IOException {
        Path model = folder.resolve("model.json");
        Path data = series("data.csv", 20, -1);
        Run fit = Run.ok(
                "fit",
                data,
                "--group",
                "trial",
                "--lags",
                "x=2,y=1",
                "--link",
                "z",
                "--shrink",
                "none",
                "-o",
                model,
                "--json");
        assertThat(fit.json().strings("features")).containsExactly("x", "x[-1]", "y[-1]");
        assertThat(fit.json().count("rows")).isEqualTo(116);
        assertThat(Run.ok("evaluate", model, data, "--json").json().number("rmse"))
                .isLessThan(1e-6);
        double[] predicted = Run.ok("predict", model, series("new.csv", 30, 90)).column("prediction");
        for (int i = 0; i < y.length; i++) {
            if (Set.of(0, 30, 31, 60, 91).contains(i)) {
                assertThat(predicted[i]).as("row %d", i).isNaN();
            } else {
                assertThat(predicted[i]).as("row %d", i).isCloseTo(y[i], within(1e-6));
            }
        }
    }

    @Test
    void foldsAreContiguousWithoutGroups() throws IOException {
        Path data = series("data.csv", -1, -1);
        Function<String, String> scores =
                flag -> Run.ok("cv", data, "--ignore", "trial", "--lags", "3", "--link", "z", flag)
                        .out();
        assertThat(scores.apply("--quiet")).isEqualTo(scores.apply("--contiguous"));
    }

    @Test
    void badLagsAreRefused() throws IOException {
        Path data = series("data.csv", -1, -1);
        assertThat(Run.refused("fit", data, "--lags", "trial=2")).contains("is a category");
        assertThat(Run.refused("fit", data, "--lags", "x=0")).contains("from 1 to");
        assertThat(Run.refused("fit", data, "--lags", "light=2")).contains("no feature or target");
    }
}
