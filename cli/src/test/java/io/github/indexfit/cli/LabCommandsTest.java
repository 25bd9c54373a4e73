package io.github.indexfit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.indexfit.io.internal.json.JsonMembers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LabCommandsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "data.csv,single,correlated",
        "data.npy,network,skewed",
        "data.csv.gz,multi,gaussian",
    })
    void theTruthFilePredictsNoiselessRowsExactly(String name, String model, String design) {
        Path data = folder.resolve(name);
        Path truth = folder.resolve("data.truth.json");
        Run.ok("simulate", "-o", data, "--model", model, "--design", design, "--noise-size", 0, "--rows", 300);
        JsonMembers scores = Run.ok("evaluate", truth, data, "--json").json();
        assertEquals(300, scores.count("rows"));
        assertEquals(0, scores.number("rmse"), 1e-14);
        Run.ok("show", truth);
    }

    @Test
    void aModelOnFewerColumnsIsScoredAgainstTheTruth() {
        Path data = folder.resolve("data.csv");
        Path truth = folder.resolve("planted.json");
        Path model = folder.resolve("model.json");
        Run.ok("simulate", "-o", data, "--truth", truth, "--features", 5, "--link", "tanh");
        Run.ok("fit", data, "-o", model);
        JsonMembers whole = Run.ok("evaluate", model, data, "--truth", truth, "--json")
                .json()
                .object("truth");
        assertThat(whole.number("overlap")).isGreaterThan(0.999);
        assertThat(whole.number("lossRatio")).isBetween(0.95, 1.05);
        assertThat(whole.number("signalMissed")).isLessThan(0.001);
        Run.ok("fit", data, "-o", model, "--ignore", "x2");
        JsonMembers fewer = Run.ok("evaluate", model, data, "--truth", truth, "--json")
                .json()
                .object("truth");
        assertEquals(8.0 / 9, fewer.number("maskF1"), 1e-12);
        assertThat(Run.ok("evaluate", model, data, "--truth", truth).out()).contains("mask F1");
    }

    @Test
    void reproduceWritesItsTablePlotAndPage() throws IOException {
        Path out = folder.resolve("new/results");
        Run run = Run.ok(
                "reproduce",
                "methods",
                "-o",
                out,
                "--link",
                "-z",
                "--features",
                4,
                "--rows",
                2048,
                "--seeds",
                2,
                "--methods",
                "paper,paper-fresh,sir");
        assertThat(run.out()).contains("5. Rows needed by each method", "[holds]");
        // A header, and a line for each of 2 overlaps, 3 methods and 2 seeds.
        assertThat(Files.readAllLines(out.resolve("methods.csv"))).hasSize(13);
        assertThat(out.resolve("methods.svg")).content().contains("<svg");
        assertThat(out.resolve("index.html")).content().contains("methods.csv");
    }

    @Test
    void impossibleSettingsAreRefusedAndWriteNothing() {
        Path data = folder.resolve("data.csv");
        Path out = folder.resolve("results");
        assertThat(Run.refused("simulate", "-o", data, "--inputs", 30)).contains("from 1 to 20");
        assertThat(Run.refused("simulate", "-o", data, "--noise", "pink")).contains("gaussian, student");
        assertThat(Run.refused("simulate", "-o", data, "--noise", "trace")).contains("he4");
        assertThat(Run.refused("simulate", "-o", data, "--truth", data)).contains("two outputs");
        assertThat(Run.refused("simulate", "-o", folder.resolve("data.xlsx"))).contains(".npy");
        assertThat(Run.refused("reproduce", "nothing", "-o", out)).contains("landscape, pruning");
        assertThat(Run.refused("reproduce", "trace-attack", "--link", "he3", "-o", out))
                .contains("exponent 4");
        assertThat(Run.refused("reproduce", "--methods", "magic", "-o", out)).contains("smoothed-sgd");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void thePublishedDescentTakesItsStartFromAFileAndWritesItsIterates() throws IOException {
        Path data = folder.resolve("he2.csv");
        Path start = Files.writeString(folder.resolve("start.csv"), "3\n0\n-4\n");
        Path trace = folder.resolve("trace.csv");
        Run.ok("simulate", "-o", data, "--link", "he2", "--features", 3);
        Run.ok("fit", data, "--method", "paper", "--link", "he2", "--start", start, "--steps", 4, "--trace", trace);
        List<String> lines = Files.readAllLines(trace);
        assertThat(lines).hasSize(7).startsWith("run,stage,step,loss,x1,x2,x3");
        assertThat(lines.get(1)).matches("1,descent,0,[^,]+,0\\.60*1?,0\\.0,-0\\.8");
        assertThat(lines.get(6)).startsWith("2,result,0,");
        assertThat(Run.refused("fit", "absent.csv", "--trace", trace)).contains("--trace", "--method paper");
        assertThat(Run.refused("fit", data, "--method", "paper", "--link", "he2", "--start", data))
                .contains("no header");
    }
}
