package io.github.indexfit.internal.fit;

import static io.github.indexfit.Planted.each;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.indexfit.Family;
import io.github.indexfit.IndexModel;
import io.github.indexfit.Link;
import io.github.indexfit.Planted;
import io.github.indexfit.Samples;
import io.github.indexfit.SingleIndex;
import io.github.indexfit.internal.bridge.Bridge;
import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.data.TestRows;
import io.github.indexfit.internal.model.Scores;
import io.github.indexfit.internal.search.Outcome;
import io.github.indexfit.internal.search.Search;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.Option;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The warnings about a model's size, its baselines and its rivals: when they appear, and when they must not. */
class WarningsTest {
    private static final SingleIndex DEFAULTS = SingleIndex.defaults();

    private final Planted planted = new Planted(5);

    private static String warnings(IndexModel model) {
        return String.join("\n", model.summary().warnings());
    }

    private static String compared(Searched searched, HeldOutScores scores) {
        return String.join(
                "\n",
                BaselineWarnings.about(searched.prepared(), searched.outcome().fit(), scores));
    }

    private static Scores withDeviance(Scores scores, double deviance) {
        return new Scores(scores.rows(), scores.r2(), scores.rmse(), scores.mae(), deviance);
    }

    @Test
    void theBaselineKeepsTheOffset() {
        // Time at risk ends with the event, so rows with an event have the least exposure and R² is negative.
        double[][] x = planted.rows(2500, 2);
        double[] waits = each(x, row -> -Math.log(planted.uniform()) * Math.exp(1 - 0.5 * Math.tanh(3 * row[0])));
        Samples survival = Samples.of(
                        x, Arrays.stream(waits).map(wait -> wait < 1 ? 1 : 0).toArray())
                .withOffsets(Arrays.stream(waits)
                        .map(wait -> Math.log(Math.min(wait, 1)))
                        .toArray());
        Searched searched = Searched.of(survival, FitOptions.defaults().with(Option.FAMILY, "poisson"));
        HeldOutScores scores =
                HeldOutScores.of(searched.prepared(), searched.outcome().trained());
        assertThat(Search.bends(searched.outcome().fit())).isPositive();
        assertThat(scores.model().r2()).isLessThan(-0.1);
        assertThat(compared(searched, scores)).isEmpty();
        Scores poor = withDeviance(scores.model(), 2 * scores.model().deviance());
        assertThat(compared(searched, new HeldOutScores(poor, scores.line()))).contains("worse than the offset");
    }

    @Test
    void aModelThatLosesOnHeldOutRowsIsReported() {
        double[][] x = planted.rows(400, 2);
        Searched searched = Searched.of(
                Samples.of(x, each(x, row -> Math.tanh(2 * row[0]) + 0.1 * planted.normal())), FitOptions.defaults());
        Scores line = HeldOutScores.of(searched.prepared(), searched.outcome().trained())
                .line();
        // The target's variance is 0.65, of which a line leaves about 0.1.
        assertThat(compared(searched, new HeldOutScores(withDeviance(line, 1.5), line)))
                .contains("worse than the mean");
        assertThat(compared(searched, new HeldOutScores(withDeviance(line, 0.4), line)))
                .contains("a linear model predicts clearly better");
        assertThat(compared(searched, new HeldOutScores(line, line))).isEmpty();
    }

    @Test
    void aConstantOwnsUpToALineThatScoresBetter() {
        double[][] x = planted.rows(100, 2);
        Searched searched = Searched.of(Samples.of(x, each(x, row -> planted.normal())), FitOptions.defaults());
        Scores constant = HeldOutScores.of(
                        searched.prepared(), searched.outcome().trained())
                .model();
        assertThat(compared(searched, new HeldOutScores(constant, constant))).contains("better than a constant");
        assertThat(compared(searched, new HeldOutScores(constant, withDeviance(constant, 0.57 * constant.deviance()))))
                .contains("A line did better on the 20 held-out rows")
                .doesNotContain("Nothing fitted");
    }

    @Test
    void aLineIsNoNewsWhereNothingElseWasTried() {
        double[][] x = planted.rows(200, 2);
        double[] y = each(x, row -> row[0] + 0.1 * planted.normal());
        assertThat(warnings(DEFAULTS.fit(Samples.of(x, y)))).contains("straight line");
        assertThat(warnings(DEFAULTS.withLink(Link.of("z")).fit(Samples.of(x, y))))
                .isEmpty();
        assertThat(warnings(DEFAULTS.fit(Samples.of(Arrays.copyOf(x, 10), Arrays.copyOf(y, 10)))))
                .contains("only a line was tried")
                .doesNotContain("straight line");
    }

    @Test
    void onlyARivalThatFitsAsWellMakesTheStartsDisagree() {
        double[][] x = planted.rows(400, 2);
        for (int i = 0; i < 200; i++) {
            x[200 + i] = new double[] {x[i][1], x[i][0]};
        }
        assertThat(withMirroredRival(x, each(x, row -> Math.cos(2.5 * row[0]) + Math.cos(2.5 * row[1]))))
                .contains("starts disagree");
        assertThat(withMirroredRival(x, each(x, row -> Math.cos(2.5 * row[0]) + 0.8 * Math.cos(2.5 * row[1]))))
                .doesNotContain("starts disagree");
    }

    /** The search's warnings, had it kept its own model with the two features exchanged. */
    private static String withMirroredRival(double[][] x, double[] y) {
        Searched searched = Searched.of(Samples.of(x, y), FitOptions.defaults());
        Outcome found = searched.outcome();
        double[] weights = found.fit().last().weights();
        Fit rival = found.fit().withTerm(0, found.fit().last().withWeights(new double[] {weights[1], weights[0]}));
        Outcome outcome = new Outcome(
                found.fit(),
                found.searched(),
                found.trained(),
                1,
                List.of(rival),
                null,
                found.solver(),
                found.starts(),
                found.path());
        return String.join("\n", SearchWarnings.about(searched.prepared().problem(), outcome));
    }

    @Test
    void onlyWholeWeightsAreTakenForCounts() {
        double[][] x = planted.rows(200, 2);
        Samples table = Samples.of(x, each(x, row -> row[0] + planted.normal() > 0 ? 1 : 0));
        double[] weights = each(x, row -> 20 + 30 * planted.uniform());
        SingleIndex binomial = DEFAULTS.withFamily(Family.BINOMIAL);
        assertThat(warnings(binomial.fit(table.withWeights(weights)))).doesNotContain("--counts");
        assertThat(warnings(binomial.fit(
                        table.withWeights(Arrays.stream(weights).map(Math::rint).toArray()))))
                .contains("--counts");
    }

    @Test
    void aCategoryIsCountedAsItsUserWould() {
        // 30 levels, of which the first has no column, and 20 numbers.
        double[][] x = planted.rows(40, 49);
        for (int i = 0; i < x.length; i++) {
            for (int level = 1; level < 30; level++) {
                x[i][19 + level] = i % 30 == level ? 1 : 0;
            }
        }
        List<String> levels = IntStream.range(10, 40).mapToObj(k -> "s" + k).toList();
        List<Column> columns = IntStream.rangeClosed(0, 20)
                .mapToObj(k -> k < 20 ? Column.number("x" + k) : new Column("site", Column.Kind.CATEGORY, levels))
                .toList();
        IndexModel model = Bridge.wrap(Estimators.fit(
                TestRows.of(x, each(x, row -> row[0] + 0.1 * planted.normal())),
                new Schema(columns, Column.number("y"), null, null, null),
                FitOptions.defaults()));
        assertThat(warnings(model))
                .contains("49 features, counting each level of a category but one, and only 40 rows");
    }
}
