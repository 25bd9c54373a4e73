package io.github.indexfit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.cli.internal.shell.Terminal;
import io.github.indexfit.io.internal.json.JsonMembers;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** predict, evaluate, report and export. */
class SavedModelCommandsTest {
    @TempDir
    static Path folder;

    private static Path data;
    private static Path model;
    private static JsonMembers fit;

    @BeforeAll
    static void fitOnce() throws IOException {
        data = Planted.single(folder);
        model = folder.resolve("model.json");
        fit = Run.ok("fit", data, "-o", model, "--json").json();
    }

    @Test
    void predictionsFollowTheTruthWithIntervalsAndIndices() throws IOException {
        Run run = Run.ok(
                "predict",
                model,
                rows("c,id,b,a\n0,=1+1,0,0.5\n1,two,1,0\n"),
                "--interval",
                0.9,
                "--indices",
                "--copy",
                "id");
        assertThat(run.out())
                .startsWith("id,prediction,lower,upper,index1\n'=1+1,")
                .contains("\ntwo,");
        double[] predicted = run.column("prediction");
        assertThat(predicted).containsExactly(new double[] {Planted.tanh(0.5, 0), Planted.tanh(0, 1)}, within(0.04));
        // 90% of Gaussian noise of 0.05 lies within 0.082.
        assertThat(run.column("upper")[0] - predicted[0]).isCloseTo(0.082, within(0.03));
        assertThat(predicted[0] - run.column("lower")[0]).isCloseTo(0.082, within(0.03));
        assertThat(run.column("index1")).containsExactly(new double[] {0.4, -0.6}, within(0.03));
        assertThat(run.err()).doesNotContain("outside");
    }

    @Test
    void aRowThatCannotBeScoredKeepsItsLine() throws IOException {
        Run run = Run.ok("predict", model, rows("a,b,c\n0,0,0\n0,,0\n1,1,1\n"));
        assertThat(run.out().lines()).hasSize(4).element(2).isEqualTo("\"\"");
        assertThat(run.err()).contains("note: ");
    }

    @Test
    void rowsOutsideTheFittedRangeAreCounted() throws IOException {
        assertThat(Run.ok("predict", model, data).err()).doesNotContain("outside");
        assertThat(Run.ok("predict", model, rows("a,b,c\n0,0,0\n50,0,0\n0,50,0\n"))
                        .err())
                .contains("outside its fitted range in 2 of 3 rows, first at line 3");
    }

    @Test
    void noRowsGiveAHeader() throws IOException {
        assertThat(Run.ok("predict", model, rows("a,b,c\n"), "-o", "-").out()).isEqualTo("prediction\n");
    }

    @Test
    void aFailedPredictionLeavesTheOldOutput() throws IOException {
        Path output = folder.resolve("scored.csv");
        Run.ok("predict", model, data, "-o", output);
        String before = Files.readString(output);
        assertThat(before).isEqualTo(Run.ok("predict", model, data).out());
        assertThat(Run.refused("predict", model, rows("a,c\n1,2\n"), "-o", output))
                .contains("\"b\"");
        assertThat(Run.refused("predict", model, data, "--interval", 90, "-o", output))
                .contains("between 0 and 1");
        assertThat(Run.refused("predict", model, rows("a,b,c,prediction\n1,2,3,4\n"), "--copy", "prediction"))
                .contains("--copy");
        assertThat(output).hasContent(before);
    }

    @Test
    void aClosedPipeIsQuietButAFullDiskIsNot() {
        assertThat(predictInto("Broken pipe")).isEqualTo(new Run(0, "", ""));
        Run full = predictInto("No space left on device");
        assertThat(full.status()).isEqualTo(1);
        assertThat(full.err()).contains("standard output: the disk is full");
    }

    @Test
    void evaluateScoresThePredictions() throws IOException {
        Path labelled = rows("a,b,c,y\n0,0,0,1\n1,0,0,-2\n");
        double[] predicted = Run.ok("predict", model, labelled).column("prediction");
        JsonMembers scores = Run.ok("evaluate", model, labelled, "--json").json();
        assertThat(scores.number("mae")).isCloseTo((1 - predicted[0] + predicted[1] + 2) / 2, within(1e-12));
        assertThat(Run.ok("evaluate", model, data, "--json").json().number("r2"))
                .isCloseTo(fit.number("r2"), within(1e-12));
        assertThat(Run.refused("evaluate", model, data, "--missing", "impute")).contains("no values to fill");
        assertThat(Run.ok("evaluate", model, data).out()).containsPattern("these rows +300 +0\\.99");
    }

    @Test
    void reportAndExportWriteTheirFiles() throws IOException {
        Path page = folder.resolve("report.html");
        Run.ok("report", model, data, "-o", page);
        assertThat(page).content(UTF_8).contains("<svg", "single.csv").doesNotContain(folder.toString());
        Path direct = folder.resolve("direct.html");
        Run.ok("fit", data, "--report", direct);
        assertThat(direct).hasSameBinaryContentAs(page);
        Path graph = folder.resolve("model.onnx");
        Run.ok("export", model, "-o", graph);
        assertThat(new String(Files.readAllBytes(graph), UTF_8)).contains("features", "MatMul", "prediction");
    }

    private static Run predictInto(String failure) {
        OutputStream failing = new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                throw new IOException(failure);
            }
        };
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.run(
                List.of("predict", model.toString(), data.toString()), new Terminal(failing, err, UTF_8, false));
        return new Run(status, "", err.toString(UTF_8));
    }

    private static Path rows(String text) throws IOException {
        return Files.writeString(folder.resolve("rows.csv"), text);
    }
}
