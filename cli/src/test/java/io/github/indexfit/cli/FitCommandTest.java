package io.github.indexfit.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.io.internal.json.JsonMembers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** fit, show and cv. */
class FitCommandTest {
    @TempDir
    Path folder;

    private Path data;
    private Path model;

    @BeforeEach
    void plant() throws IOException {
        data = Planted.single(folder);
        model = folder.resolve("model.json");
    }

    @Test
    void jsonHasThePromisedKeysAndThePlantedDirection() {
        JsonMembers json = Run.ok("fit", data, "--json").json();
        assertThat(json.string("model")).isEqualTo("single");
        assertThat(json.count("rows")).isEqualTo(Planted.ROWS);
        assertThat(json.strings("features")).containsExactly("a", "b", "c");
        assertThat(json.number("r2")).isGreaterThan(0.98);
        assertThat(json.truth("converged")).isTrue();
        assertThat(json.count("passes")).isPositive();
        assertThat(json.object("seconds").keys()).containsExactly("read", "fit");
        assertThat(json.strings("warnings")).isEmpty();
        JsonMembers term = json.objects("terms").get(0);
        assertThat(term.string("link")).isEqualTo("spline");
        assertThat(term.numbers("weights")).containsExactly(new double[] {0.8, -0.6, 0}, within(0.02));
        assertThat(term.numbers("standardErrors")).containsExactly(new double[] {0.01, 0.01, 0.01}, within(0.01));
    }

    @Test
    void theSummaryIsTheOneThatShowPrints() {
        String summary = Run.ok("fit", data, "-o", model).out();
        assertThat(summary)
                .contains(
                        "Single-index model for y: 300 rows, 3 features, converged", "linear model, held out", " +---")
                .containsPattern("\n  a +0\\.[78]\\d+ +0\\.0\\d+ +0\\.[78]\\d+ +0\\.[78]\\d+\n");
        assertThat(Run.ok("show", model).out()).isEqualTo(summary);
        assertThat(Run.ok("show", model, "--json").json().count("rows")).isEqualTo(Planted.ROWS);
    }

    @Test
    void oneSeedGivesOneFileOnAnyNumberOfThreads() {
        Path other = folder.resolve("other.json");
        Run.ok("fit", data, "-o", model, "--threads", 1, "--seed", -3);
        Run.ok("fit", data, "--output=" + other, "--threads=3", "--seed=-3");
        assertThat(other).hasSameBinaryContentAs(model);
    }

    @Test
    void rolesReachTheReaderAndOptionsReachTheFit() {
        JsonMembers json = Run.ok(
                        "fit", data, "--json", "--target", "Y", "--ignore", "c", "--link", "-tanh(z)", "--robust")
                .json();
        assertThat(json.strings("features")).containsExactly("a", "b");
        assertThat(json.objects("terms").get(0).string("link")).isEqualTo("-tanh(z)");
        assertThat(json.object("options").string("robust")).isEqualTo("true");
        String partly = Run.ok("fit", data, "--linear", "c").out();
        assertThat(partly).containsPattern("Linear part.*\n  c ");
    }

    @Test
    void aNameWithACommaCanBeQuoted() throws IOException {
        Path file = Planted.table(folder.resolve("comma.csv"), "\"a, m\",b,c,y", Planted::tanh);
        JsonMembers json = Run.ok("fit", file, "--json", "--features", "\"a, m\"", "--features", "b")
                .json();
        assertThat(json.strings("features")).containsExactly("a, m", "b");
    }

    @Test
    void severalIndicesComeWithSharesAndABasis() throws IOException {
        Path file = Planted.table(folder.resolve("two.csv"), "a,b,c,y", (a, b) -> a * a + Math.tanh(2 * b));
        assertThat(Run.ok("fit", file, "--model", "multi", "--terms", 2).out())
                .contains("Model with 2 indices", "Index 2 (", "share of their variance", " +---");
    }

    @Test
    void aNetworkNamesEachNeuronsFeatures() throws IOException {
        Path file = Planted.table(folder.resolve("relu.csv"), "a,b,c,y", (a, b) -> Math.max(0, 0.8 * a + 0.6 * b));
        Path mask = Files.writeString(folder.resolve("mask.csv"), "1,1,0\n");
        assertThat(Run.ok("fit", file, "--model", "network", "--mask", mask, "--method", "paper")
                        .out())
                .contains("Network of 1 neuron and 2 weights", "relu(")
                .containsPattern("\n  a -?0\\.[78]\\d+, b -?0\\.[56]\\d+\n");
    }

    @Test
    void namesCannotDriveTheTerminal() throws IOException {
        Path file = Planted.table(folder.resolve("odd.csv"), "\"a\u001b[2Jz\",größe,c\u202e,y", Planted::tanh);
        assertThat(Run.ok("fit", file, "-o", model).out())
                .contains("a\\u001b[2Jz", "größe", "c\\u202e")
                .doesNotContain("\u001b", "\u202e");
        assertThat(Run.in(US_ASCII, "show", model).out()).matches("[\n -~]*").contains("gr\\u00f6\\u00dfe");
        assertThat(Run.refused("fit", file, "--target", "none")).doesNotContain("\u001b");
    }

    @Test
    void aWideTableGetsAShortSummary() throws IOException {
        Random random = new Random(6);
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < 400; i++) {
            double[] x = random.doubles(60, -1, 1).toArray();
            Arrays.stream(x).forEach(value -> text.append(value).append(','));
            text.append(x[41] + 0.1 * random.nextGaussian()).append('\n');
        }
        String summary = Run.ok("fit", Files.writeString(folder.resolve("wide.csv"), text))
                .out();
        assertThat(summary).containsPattern("p-value\n  x42 ").contains("and 45 more columns", "--json lists all");
    }

    @Test
    void imputationIsKeptThoughTheFittedRowsHadNoGap() throws IOException {
        Run.ok("fit", data, "--missing", "Impute", "-o", model);
        Path gap = Files.writeString(folder.resolve("gap.csv"), "a,b,c\n0.5,0,\n");
        assertThat(Run.ok("predict", model, gap).column("prediction")[0]).isCloseTo(Planted.tanh(0.5, 0), within(0.04));
    }

    @Test
    void quietSilencesNotes() throws IOException {
        Files.writeString(data, Files.readString(data) + "1,,1,1\n");
        assertThat(Run.ok("fit", data).err()).startsWith("note: ");
        Run quiet = Run.ok("fit", data, "--quiet", "--json");
        assertThat(quiet.err()).isEmpty();
        assertThat(quiet.json().strings("notes")).isNotEmpty();
    }

    @Test
    void crossValidationCoversEachRowOnceAndBeatsALine() {
        JsonMembers json =
                Run.ok("cv", data, "--folds", 3, "--contiguous", "--json").json();
        List<JsonMembers> folds = json.objects("folds");
        assertThat(folds).extracting(fold -> fold.count("rows")).containsExactly(100L, 100L, 100L);
        assertThat(json.number("r2")).isGreaterThan(0.98);
        // For a standard Gaussian z, a line explains 83% of the variance of tanh(2z).
        assertThat(json.object("linearModel").number("r2")).isCloseTo(0.83, within(0.04));
        assertThat(Run.ok("cv", data, "--folds", 2).out()).contains("2 folds", "linear model, all folds");
    }
}
