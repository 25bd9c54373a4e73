package io.github.indexfit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.IndexModel;
import io.github.indexfit.Term;
import io.github.indexfit.io.ModelFiles;
import io.github.indexfit.io.internal.npy.NpyArrays;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the commands of docs/examples.md, and compares the models with what examples/MakeExamples.java planted. */
class WorkedExamplesTest {
    @TempDir
    Path folder;

    @Test
    void anAnalystsTable() throws IOException {
        List<Run> runs = runSection("An analyst's table");
        IndexModel model = ModelFiles.read(folder.resolve("churn.json"));
        assertThat(model.featureNames()).containsExactly("plan=plus", "plan=premium", "months", "fee", "calls");
        assertThat(Arrays.stream(model.summary().averageEffects()).skip(1).map(Math::signum))
                .containsExactly(-1.0, -1.0, 1.0, 1.0);
        assertThat(Files.readAllLines(folder.resolve("risk.csv")))
                .hasSize(801)
                .startsWith("customer,prediction,index1");
        assertThat(runs.get(0).out())
                .containsPattern("\n  calls +\\S+% +<0.0001 +0\\.(09[5-9]|10[0-4])")
                .containsPattern("\n    premium +-0\\.1(3[5-9]|4[0-4])")
                .containsPattern("straight link <0.0001");
        // In R: exp(coef(glm(left == "yes" ~ relevel(factor(plan), "premium") + months + fee + calls, binomial)))
        assertThat(runs.get(3).out()).containsPattern("\n  plan \\(basic vs premium\\) +3\\.989 ");
        assertThat(pooledR2(runs.get(5))).isGreaterThan(pooledR2(runs.get(4)) + 0.05);
    }

    @Test
    void insuranceClaims() throws IOException {
        List<Run> runs = runSection("Insurance claims");
        IndexModel model = ModelFiles.read(folder.resolve("claims.json"));

        assertThat(runs.get(0).out()).contains("Try --family negbin");
        assertThat(model.summary().dispersion()).isBetween(0.42, 0.58);
        assertThat(Arrays.stream(model.summary().averageEffects()).map(Math::signum))
                .containsExactly(-1.0, -1.0, 1.0);
        assertThat(model.summary().straightLinkPValue()).isLessThan(0.001);
    }

    @Test
    void anEngineersSurrogate() throws IOException {
        runSection("An engineer's surrogate");
        List<Term> terms = ModelFiles.read(folder.resolve("drag.json")).terms();
        assertThat(terms).hasSize(2);
        assertDirection(terms.get(0), 0.02, 0.8, -0.6, 0, 0, 0, 0, 0, 0);
        assertDirection(terms.get(1), 0.02, 0, 0, 0.6, 0, 0.8, 0, 0, 0);
    }

    @Test
    void aReceptiveField() throws IOException {
        runSection("A receptive field from spike counts");
        Term filter = ModelFiles.read(folder.resolve("cell.json")).terms().get(0);
        assertDirection(filter, 0.05, 0, 0.3, 0.6, 0.5, 0.1, -0.3, -0.4, -0.2, 0, 0, 0, 0);
    }

    @Test
    void aSurrogateFromFewRuns() throws IOException {
        runSection("A surrogate from few runs");
        List<String> slopes = Files.readAllLines(folder.resolve("slopes.csv"));
        assertThat(slopes.get(0)).startsWith("prediction,lower,upper,d_length,d_width");
        String[] run =
                Files.readAllLines(Path.of("../examples/beam.csv")).get(1).split(",", -1);
        assertThat(Double.parseDouble(slopes.get(1).split(",", -1)[3]))
                .isCloseTo(3 * Double.parseDouble(run[6]) / Double.parseDouble(run[0]), within(2e-5));
        assertThat(Files.readString(folder.resolve("beam.html")))
                .contains("Total Sobol index", "Activity score", "Direction 2", "replicate");
    }

    @Test
    void aReceptiveFieldFromAMovie() throws IOException {
        runSection("A receptive field from a movie");
        List<Term> terms = ModelFiles.read(folder.resolve("field.json")).terms();
        double[] weights = terms.get(0).weights();
        // The middle pixel leads at lag 2 and turns by lag 5. A corner is opposite.
        assertThat(weights[12 * 8 + 2]).isEqualTo(Arrays.stream(weights).max().orElseThrow());
        assertThat(weights[12 * 8 + 5] / weights[12 * 8 + 2]).isCloseTo(-0.6, within(0.1));
        assertThat(weights[2]).isNegative();
        assertThat(terms.get(0).lengthScales().orElseThrow()).hasSize(3);
        assertThat(Files.readAllLines(folder.resolve("rates.csv"))).hasSize(4001);
        assertThat(Files.readString(folder.resolve("field.html")))
                .contains(">lag 7<", "the lags of spikes", "Bits per spike");
    }

    @Test
    void phaseRetrieval() throws IOException {
        runSection("Phase retrieval");
        Term signal = ModelFiles.read(folder.resolve("signal.json")).terms().get(0);
        assertThat(signal.support()).containsExactly(4, 16, 31, 47);
        double[] planted = new double[60];
        Arrays.stream(signal.support()).forEach(k -> planted[k] = k == 16 ? -0.5 : 0.5);
        assertDirection(signal, 0.02, planted);
    }

    @Test
    void codedDiffraction() throws IOException {
        assertThat(runSection("An image from coded diffraction").get(0).out())
                .containsPattern("yes +\\S+ +0\\.0(4[6-9]|5[0-4])");
        double[] image = NpyArrays.read(folder.resolve("image.npy")).values();
        double miss = 0;
        for (int k = 0; k < 48 * 48; k++) {
            int row = k / 48;
            double planted = Math.abs(Math.hypot(row - 23.5, k % 48 - 23.5) - 14) < 4 ? 0.9 : 0.45;
            miss += Math.abs(Math.hypot(image[2 * k], image[2 * k + 1]) - planted) / (48 * 48);
        }
        assertThat(miss).isLessThan(0.03);
    }

    @Test
    void aPublishedAlgorithm() throws IOException {
        List<Run> runs = runSection("A published algorithm, step by step");
        assertThat(runs.get(1).out()).contains("Try --degree 3");
        assertThat(runs.get(2).out()).doesNotContain("did not converge");
        List<String> slow = Files.readAllLines(folder.resolve("slow.csv"));
        assertThat(slow).hasSize(43);
        assertThat(Double.parseDouble(slow.get(41).split(",", -1)[3])).isLessThan(0.1);
    }

    private static double pooledR2(Run cv) {
        return Double.parseDouble(cv.out().replaceFirst("(?s).*\n  all folds +\\d+ +(\\S+).*", "$1"));
    }

    private static void assertDirection(Term term, double tolerance, double... planted) {
        double[] found = term.weights();
        double overlap = 0;
        for (int k = 0; k < found.length; k++) {
            overlap += found[k] * planted[k];
        }
        double sign = Math.signum(overlap);
        assertThat(Arrays.stream(found).map(w -> sign * w).toArray()).containsExactly(planted, within(tolerance));
    }

    private List<Run> runSection(String heading) throws IOException {
        List<Run> runs = Files.readAllLines(Path.of("../docs/examples.md")).stream()
                .dropWhile(line -> !line.equals("## " + heading))
                .skip(1)
                .takeWhile(line -> !line.startsWith("## "))
                .filter(line -> line.startsWith("./indexfit "))
                .map(line -> Run.ok(
                        Arrays.stream(line.split(" ")).skip(1).map(this::placed).toArray()))
                .toList();
        assertThat(runs).isNotEmpty();
        return runs;
    }

    /** Inputs are found from the project's root, and outputs go to the temporary folder. */
    private Object placed(String word) {
        if (word.startsWith("examples/")) {
            return Path.of("..", word);
        }
        return word.matches("\\w+\\.[a-z]+") ? folder.resolve(word) : word.replace("'", "");
    }
}
