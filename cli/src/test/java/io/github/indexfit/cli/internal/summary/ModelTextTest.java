package io.github.indexfit.cli.internal.summary;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.indexfit.Family;
import io.github.indexfit.cli.internal.shell.Terminal;
import io.github.indexfit.internal.bridge.Bridge;
import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.model.Calibration;
import io.github.indexfit.internal.model.ColumnSummary;
import io.github.indexfit.internal.model.Contrast;
import io.github.indexfit.internal.model.Contrast.Change;
import io.github.indexfit.internal.model.Contrasts;
import io.github.indexfit.internal.model.CovarianceRoot;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.Imputation;
import io.github.indexfit.internal.model.Inference;
import io.github.indexfit.internal.model.Scores;
import io.github.indexfit.internal.model.Summary;
import io.github.indexfit.internal.model.TermSummary;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.internal.term.ScaledLink;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The summary of models whose figures are made up. Runs of spaces count as one. */
class ModelTextTest {
    private final List<Column> columns = new ArrayList<>();
    private final List<ColumnSummary> summaries = new ArrayList<>();
    private final List<Contrast> effects = new ArrayList<>();
    private final List<Contrast> gaps = new ArrayList<>();
    private final List<Contrast> coefficients = new ArrayList<>();

    @Test
    void columnsComeByImportanceAndSayWhatChanges() {
        number("income", 0.1, 0.5);
        gaps.add(contrast(Change.ofLevel("income", Imputation.MISSING, null), -2, 0.25));
        column(Column.number("dose"), 0.3, 0.004);
        effects.add(contrast(new Change("dose", null, null, 2.5, 10), 0.5, 0.25));
        category("region", 0.6, 3);
        // 0.5 ± 1.96 · 0.25, and 2 * pnorm(-2) = 0.0455 in R.
        assertThat(text(Family.GAUSSIAN, ModelKind.SINGLE, 1))
                .containsSubsequence(
                        "\n region 60.0% 0.500 2 levels vs L0:\n L1 0.10 0.25 -0.39 0.59 0.689\n L2 ",
                        "\n dose (10 vs 2.5) 30.0% 0.0040 0.50 0.25 0.01 0.99 0.046\n income 10.0% ",
                        "\n (missing) vs the mean -2.00 0.25 -2.49 -1.51 <0.0001\n",
                        "standardised weights",
                        "\n income=(missing) 0.700 0.050 0.602 0.798\n",
                        "log-likelihood -120.0, effective parameters 4.0, AIC 248.0, dispersion 1.500",
                        "straight link 0.300")
                .endsWith("\nWarning: Take care.");
    }

    @Test
    void idleLevelsLeaveRoomForAPairWithoutErrors() {
        category("state", 0.02, 51);
        for (String name : List.of("minutes", "charge")) {
            column(Column.number(name), 0.49, Double.NaN);
            effects.add(contrast(Change.slope(name), 0.5, Double.NaN));
        }
        assertThat(text(Family.GAUSSIAN, ModelKind.SINGLE, 1))
                .containsSubsequence(
                        "p-value\n minutes 49.0% - 0.5000 - - - -\n charge ",
                        "the 2 strongest of 50 levels vs L0:\n L49 ", "\n L50 ")
                .doesNotContain("\n L48 ");
    }

    @Test
    void coefficientsBecomeRatiosUnlessTheLinkIsTheIdentity() {
        number("dose", 0.5, 0.5);
        number("dollars", 0.5, 0.5);
        coefficients.add(contrast(Change.slope("dose"), 0.5, 0.25));
        coefficients.add(contrast(Change.slope("dollars"), 2e-5, 1e-6));
        column(Column.number("tablets"), 0, 0.5);
        effects.add(contrast(new Change("tablets", null, null, 1, 3), 0.1, 0.1));
        coefficients.add(contrast(Change.slope("tablets"), 0.25, 0.125));
        // exp(0.5 + c(0, -1, 1) * qnorm(0.975) * 0.25) in R.
        assertThat(text(Family.BINOMIAL, ModelKind.SINGLE, 1))
                .contains("Odds ratios", "\n dose 1.649 1.010 2.691 0.046\n dollars 1.0000200 1.0000180 1.0000220 ")
                .contains("\n tablets (3 vs 1) 1.649 1.010 2.691 0.046\n");
        assertThat(text(Family.POISSON, ModelKind.SINGLE, 1)).contains("Rate ratios");
        assertThat(text(Family.GAUSSIAN, ModelKind.SINGLE, 1)).doesNotContain("ratio");
    }

    @ParameterizedTest
    @CsvSource({"SINGLE, 1", "MULTI, 30", "NETWORK, 200"})
    void aWideModelFitsOnTwoScreens(ModelKind kind, int terms) {
        for (int c = 0; c < 250; c++) {
            number("number" + c, 0.002, 0.5);
            category("category" + c, 0.002, 40);
        }
        assertThat(text(Family.GAUSSIAN, kind, terms).lines())
                .hasSizeLessThanOrEqualTo(100)
                .contains(" ... and 485 more columns, with 97.0% of the importance; --json lists all.");
    }

    @Test
    void withoutInferenceASlopeIsCalledASlope() {
        category("region", 1, 3);
        summaries.clear();
        assertThat(text(Family.GAUSSIAN, ModelKind.SINGLE, 1))
                .contains("avg. slope\n region=L1 0.2500", "a slope is not the change", "in the file's units")
                .doesNotContain("standardised", "importance ");
    }

    private void column(Column column, double importance, double p) {
        columns.add(column);
        summaries.add(new ColumnSummary(column.name(), importance, p, -1, 1));
    }

    private void number(String name, double importance, double effect) {
        column(Column.number(name), importance, 0.5);
        effects.add(contrast(Change.slope(name), effect, 0.25));
    }

    /** Level l has the effect l / 10. */
    private void category(String name, double importance, int count) {
        List<String> levels = IntStream.range(0, count).mapToObj(l -> "L" + l).toList();
        column(new Column(name, Column.Kind.CATEGORY, levels), importance, 0.5);
        for (int l = 1; l < count; l++) {
            effects.add(contrast(Change.ofLevel(name, levels.get(l), "L0"), l / 10.0, 0.25));
        }
    }

    private static Contrast contrast(Change change, double estimate, double error) {
        return new Contrast(change, estimate, error, Double.POSITIVE_INFINITY);
    }

    private static double[] filled(int length, double value) {
        return DoubleStream.generate(() -> value).limit(length).toArray();
    }

    /** Any gap is in the first column. */
    private String text(Family family, ModelKind kind, int terms) {
        Schema schema = new Schema(columns, Column.number("y"), null, null, null);
        int width = schema.featureNames().size();
        int inputs = width + gaps.size();
        IndexTerm term = IndexTerm.of(filled(inputs, 0.1), new ScaledLink(Expression.parse("tanh"), 1, 1, 0));
        TermSummary.Standardized scaled =
                summaries.isEmpty() ? null : new TermSummary.Standardized(filled(inputs, 0.7), filled(inputs, 0.05));
        TermSummary known = new TermSummary(filled(inputs, 0.01), 1.0 / terms, -2, 2, null, scaled);
        Inference inference = new Inference(
                new Contrasts(effects, CovarianceRoot.NONE),
                gaps,
                new Contrasts(coefficients, CovarianceRoot.NONE),
                summaries,
                new double[0],
                -120,
                4,
                248,
                1.5,
                0.3,
                null,
                null);
        Scores scores = new Scores(100, 0.9, 0.3, 0.2, 0.09);
        Summary summary = new Summary(
                scores,
                scores,
                scores,
                Collections.nCopies(terms, known),
                filled(width, 0.25),
                true,
                3,
                List.of("Take care."),
                List.of(),
                List.of(),
                List.of(),
                summaries.isEmpty() ? Inference.NONE : inference);
        FittedModel model = new FittedModel(
                kind,
                family,
                schema,
                new Imputation(new double[width], new int[gaps.size()]),
                new Predictor(0, Collections.nCopies(terms, term)),
                Calibration.NONE,
                summary,
                Map.of());
        Terminal terminal = new Terminal(new ByteArrayOutputStream(), new ByteArrayOutputStream(), UTF_8, false);
        return String.join("\n", ModelText.of(Bridge.wrap(model), terminal)).replaceAll(" +", " ");
    }
}
