package io.github.indexfit;

import static io.github.indexfit.MixedDraws.column;
import static io.github.indexfit.MixedDraws.effect;
import static io.github.indexfit.MixedDraws.meanWith;
import static io.github.indexfit.MixedDraws.named;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.internal.bridge.Bridge;
import io.github.indexfit.internal.convert.ArrayBlocks;
import io.github.indexfit.internal.data.MixedTable;
import io.github.indexfit.internal.spec.Option;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Effects, tests and their refusals, against planted truth and the models' own predictions. */
class EffectsAndTestsTest {
    @Test
    void standardizedWeightsAndTestsDoNotDependOnUnits() {
        MixedDraws draws = new MixedDraws(1, 500);
        double[] a = draws.gaussians();
        double[] b = draws.gaussians();
        String[] sex = named(draws.codes(2), k -> "s" + k);
        double[] y = draws.responses(Family.GAUSSIAN, i -> Math.tanh(0.8 * a[i] - 0.6 * b[i]));
        IndexModel plain = MixedTable.fit(new MixedTable()
                .number("a", a)
                .number("b", b)
                .category("sex", sex)
                .samples(y));
        IndexModel dollars = MixedTable.fit(new MixedTable()
                .number("a", draws.numbers(i -> 5e4 + 1e4 * a[i]))
                .number("b", b)
                .category("sex", sex)
                .samples(y));

        Term term = dollars.terms().get(0);
        assertThat(term.standardizedWeights().orElseThrow()).containsExactly(new double[] {0.8, -0.6, 0}, within(0.07));
        assertThat(term.standardizedErrors().orElseThrow())
                .containsExactly(plain.terms().get(0).standardizedErrors().orElseThrow(), within(1e-6));
        assertThat(1e4 * effect(dollars, "a", "").standardError())
                .isCloseTo(effect(plain, "a", "").standardError(), within(1e-6));
        assertThat(column(dollars, "sex").pValue())
                .isCloseTo(column(plain, "sex").pValue(), within(1e-5))
                .isGreaterThan(0.01);
    }

    @ParameterizedTest
    @CsvSource({"single,tanh", "single,learn", "multi,learn", "network,relu", "network,tanh"})
    void theSavedCovarianceGivesEachParameterItsShareOfTheVariance(String kind, String link) {
        MixedDraws draws = new MixedDraws(2, 1500);
        double[] a = draws.numbers(i -> 2000 + 3 * draws.random.nextGaussian());
        double[] b = draws.gaussians();
        MixedTable table = new MixedTable().number("a", a).number("b", b);
        Samples samples = table.samples(draws.responses(Family.GAUSSIAN, i -> 3 * Math.tanh((a[i] - 2000) / 3 + b[i])));
        IndexModel model = MixedTable.fit(samples, Option.MODEL, kind, Option.LINK, link, Option.SHRINK, "none");

        // Over the fitted rows, the variances of the predictions add up to σ² for each effective parameter.
        // The correction for leverage adds a little.
        double[] errors =
                Bridge.unwrap(model).predictorErrors(0).orElseThrow().apply(ArrayBlocks.block(table.rows(), 0, 2));
        double parameters = Arrays.stream(errors).map(error -> error * error).sum()
                / model.summary().dispersion();
        assertThat(parameters / model.summary().effectiveParameters()).isBetween(0.8, 1.5);
        double step = 1e-5;
        double[][] moved = Arrays.stream(table.rows())
                .map(row -> new double[] {row[0], row[1] + step})
                .toArray(double[][]::new);
        assertThat(effect(model, "b", "").estimate())
                .isCloseTo((meanWith(model, moved, 0) - meanWith(model, table.rows(), 0)) / step, within(1e-3));
    }

    @Test
    void anEvenEffectHasImportanceAndATestButNoSlope() {
        MixedDraws draws = new MixedDraws(3, 1000);
        double[] a = draws.gaussians();
        double[] b = draws.gaussians();
        MixedTable table = new MixedTable().number("a", a).number("b", b).number("idle", draws.gaussians());
        IndexModel model =
                MixedTable.fit(table.samples(draws.responses(Family.GAUSSIAN, i -> Math.pow(a[i] + b[i], 2))));

        assertThat(effect(model, "a", "").estimate()).isCloseTo(0, within(0.3));
        assertThat(model.summary().columns().stream()
                        .mapToDouble(ColumnImportance::importance)
                        .toArray())
                .containsExactly(new double[] {0.5, 0.5, 0}, within(0.05));
        assertThat(column(model, "a").pValue()).isLessThan(1e-30);
        assertThat(column(model, "idle").pValue()).isGreaterThan(0.01);
    }

    @Test
    void theColumnThatLeadsAnIndexIsNoMoreCertainThanTheWholeModel() {
        MixedDraws draws = new MixedDraws(4, 600);
        double[] a = draws.gaussians();
        MixedTable table = new MixedTable().number("a", a).number("idle", draws.gaussians());
        double[] y = draws.numbers(i -> 0.3 * a[i] * a[i] + draws.random.nextGaussian());
        IndexModel model = MixedTable.fit(table.samples(y));
        // The whole model's χ² is about 600 · 0.18, whose tail is 1e-25.
        assertThat(column(model, "a").pValue()).isBetween(1e-35, 1e-6);
    }

    @Test
    void aConstantModelStillTestsItsColumnsAndThePlainGlmIsNeverConstant() {
        MixedDraws draws = new MixedDraws(5, 300);
        Samples noise = new MixedTable()
                .number("a", draws.gaussians())
                .number("b", draws.gaussians())
                .samples(draws.gaussians());
        IndexModel constant = MixedTable.fit(noise);
        IndexModel glm = MixedTable.fit(noise, Option.LINK, "z", Option.SHRINK, "none");

        assertThat(constant.terms().get(0).support()).isEmpty();
        assertThat(effect(constant, "a", "").standardError()).isNaN();
        assertThat(column(constant, "a").pValue())
                .isCloseTo(effect(glm, "a", "").pValue(), within(0.02));
        assertThat(column(glm, "a").pValue()).isCloseTo(effect(glm, "a", "").pValue(), within(1e-6));
    }

    @ParameterizedTest
    @CsvSource({"BINOMIAL,single,auto", "BINOMIAL,single,none", "POISSON,multi,auto"})
    void rowsWithoutEventsGiveAWarningAndNoCertainty(Family family, String kind, String shrink) {
        MixedDraws draws = new MixedDraws(6, 900);
        double[] x = draws.gaussians();
        double[] dose = draws.numbers(i -> i < 9 ? 1 + i % 3 : 0);
        int[] site = IntStream.range(0, 900).map(i -> i >= 890 ? 2 : i % 2).toArray();
        double[] y = draws.responses(family, i -> dose[i] > 0 || site[i] == 2 ? -50 : x[i] - 1 + 0.5 * site[i]);
        MixedTable table =
                new MixedTable().number("x", x).number("dose", dose).category("site", named(site, k -> "s" + k));
        IndexModel model =
                MixedTable.fit(table.samples(y), Option.FAMILY, family, Option.MODEL, kind, Option.SHRINK, shrink);

        assertThat(model.summary().warnings()).anyMatch(warning -> warning.contains("set apart by dose, site=s2,"));
        assertThat(effect(model, "dose", "").pValue()).isNaN();
        assertThat(column(model, "dose").pValue()).isNaN();
        assertThat(effect(model, "site", "s2").standardError()).isNaN();
        assertThat(effect(model, "site", "s1").pValue()).isLessThan(0.05);
    }

    @ParameterizedTest
    @CsvSource({"1,Only one or two groups", "4,Fewer than five groups"})
    void fewTreatedGroupsGiveAWarningAndNoNarrowInterval(int treatedGroups, String words) {
        MixedDraws draws = new MixedDraws(7, 1000);
        double[] x = draws.gaussians();
        double[] shared = draws.gaussians();
        String[] arm = IntStream.range(0, 1000)
                .mapToObj(i -> i / 25 < treatedGroups ? "treated" : "control")
                .toArray(String[]::new);
        Samples samples = new MixedTable()
                .number("x", x)
                .category("arm", arm)
                .samples(draws.responses(Family.GAUSSIAN, i -> x[i] + shared[i / 25]))
                .withGroups(LongStream.range(0, 1000).map(i -> i / 25).toArray());
        IndexModel model = MixedTable.fit(samples, Option.LINEAR, List.of("arm"));

        assertThat(model.summary().warnings())
                .anyMatch(warning -> warning.startsWith(words) && warning.contains("arm=treated"));
        Effect treated = effect(model, "arm", "treated");
        // Student's t has 2.78 at 4 degrees of freedom. NaN passes too.
        assertThat(treated.interval(0.95)[1] - treated.estimate() < 2.7 * treated.standardError())
                .isFalse();
        assertThat(Double.isNaN(treated.standardError())).isEqualTo(treatedGroups == 1);
        assertThat(effect(model, "x", "").pValue()).isLessThan(1e-10);
    }

    @Test
    void onlyTheContrastsThatTheDataCannotTellApartLoseTheirErrors() {
        MixedDraws draws = new MixedDraws(8, 600);
        int[] town = draws.codes(4);
        double[] x = draws.gaussians();
        MixedTable table = new MixedTable()
                .number("x", x)
                .category("town", named(town, k -> "t" + k))
                .category("county", named(town, k -> "c" + k / 2));
        IndexModel model = MixedTable.fit(table.samples(draws.responses(Family.GAUSSIAN, i -> x[i] + town[i])));

        assertThat(effect(model, "town", "t1").standardError()).isCloseTo(0.3 * Math.sqrt(2.0 / 150), within(0.01));
        assertThat(effect(model, "town", "t2").standardError()).isNaN();
        assertThat(effect(model, "county", "c1").standardError()).isNaN();
        assertThat(column(model, "town").pValue()).isLessThan(1e-30);
        assertThat(column(model, "county").pValue()).isNaN();
    }

    @Test
    void roundingIsNotSignificantOnExactData() {
        MixedDraws draws = new MixedDraws(10, 400);
        double[] x = draws.gaussians();
        int[] site = draws.codes(3);
        IndexModel model = MixedTable.fit(new MixedTable()
                .number("x", x)
                .number("idle", draws.gaussians())
                .category("site", named(site, k -> "s" + k))
                .samples(draws.numbers(i -> x[i] + site[i] % 2)));
        assertThat(effect(model, "site", "s2").pValue()).isGreaterThan(0.5);
        assertThat(column(model, "idle").pValue()).isGreaterThan(0.5);
    }

    @Test
    void noShrinkageNeedsRows() {
        double[][] x = new Planted(9).rows(10, 12);
        assertThatThrownBy(() ->
                        MixedTable.fit(Samples.of(x, new MixedDraws(9, 10).gaussians()), Option.SHRINK, "none"))
                .hasMessageContaining("--shrink none needs more rows");
    }

    @Test
    void aColumnThatManyTermsShareIsNotCalledIdleWhenItsEffectIsPlain() {
        GaussianTable table =
                GaussianTable.of(7, 600, 3, 0.2, u -> Math.tanh(3 * u[0]) * (1 + u[1]) + Math.sin(u[0] + u[2]) + u[0]);
        FitSummary summary =
                MultiIndex.defaults().withTerms(8).fit(table.samples()).summary();
        assertThat(summary.effects().get(0).pValue()).isLessThan(1e-20);
        assertThat(summary.columns().get(0).pValue()).isLessThan(1e-15);
    }
}
