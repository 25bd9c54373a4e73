package io.github.indexfit;

import static io.github.indexfit.MixedDraws.effect;
import static io.github.indexfit.MixedDraws.meanWith;
import static io.github.indexfit.MixedDraws.named;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.internal.data.MixedTable;
import io.github.indexfit.internal.spec.Option;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Categories and gaps, inside the model. */
class LevelsAndGapsTest {
    private static final double[] LEVELS = {1.2, -0.5, 0, 0.4};

    @ParameterizedTest
    @CsvSource({"single,GAUSSIAN", "single,BINOMIAL", "multi,POISSON", "network,GAUSSIAN"})
    void namesAndReferencesChangeNoPredictionAndEffectsAreTheModelsOwnChanges(String kind, Family family) {
        MixedDraws draws = new MixedDraws(1, 400);
        double[] x = draws.gaussians();
        int[] site = draws.codes(4);
        int[] sex = draws.codes(2);
        double[] y = draws.responses(family, i -> Math.abs(x[i] + LEVELS[site[i]]) - 0.5 * sex[i]);
        MixedTable plain = new MixedTable()
                .number("x", x)
                .category("site", named(site, k -> "s" + k))
                .category("sex", named(sex, k -> "f" + k));
        MixedTable renamed = new MixedTable()
                .number("x", x)
                .category("site", named(site, k -> "s" + (7 - k) % 5))
                .category("sex", named(sex, k -> "f" + (1 - k)));
        IndexModel model = MixedTable.fit(plain.samples(y), Option.MODEL, kind, Option.FAMILY, family);
        IndexModel other = MixedTable.fit(
                renamed.samples(y), Option.MODEL, kind, Option.FAMILY, family, Option.REFERENCE, List.of("site=s2"));

        assertThat(other.predict(renamed.rows())).containsExactly(model.predict(plain.rows()), within(1e-9));
        double change = meanWith(model, plain.rows(), 1, 1, 0, 0) - meanWith(model, plain.rows(), 1, 0, 0, 0);
        assertThat(effect(model, "site", "s1").estimate()).isCloseTo(change, within(1e-9));
        assertThat(model.summary().averageEffects()[1]).isCloseTo(change, within(1e-9));
        // Code 0 is s2 there, and code 1 is still s1.
        assertThat(effect(other, "site", "s1").reference()).contains("s2");
        assertThat(effect(other, "site", "s1").estimate()).isCloseTo(change, within(1e-9));
        assertThat(effect(other, "site", "s1").standardError())
                .isCloseTo(effect(model, "site", "s1").standardError(), within(1e-6));
    }

    @Test
    void rareLevelsShrinkTowardTheMeanOfTheLevelsAndNotTheFirst() {
        MixedDraws draws = new MixedDraws(2, 300);
        int[] site = draws.codes(60);
        double[] y = draws.numbers(i -> (site[i] == 0 ? -3 : 0.5 * Math.sin(site[i])) + draws.random.nextGaussian());
        MixedTable table = new MixedTable().category("site", named(site, k -> "s" + k));
        double[] predicted = MixedTable.fit(table.samples(y), Option.LINK, "z").predict(table.rows());

        // A ridge leaves each level between its own mean and the levels' common one.
        double[] own = IntStream.range(0, 60)
                .mapToDouble(k -> IntStream.range(0, 300)
                        .filter(i -> site[i] == k)
                        .mapToDouble(i -> y[i])
                        .average()
                        .orElse(0))
                .toArray();
        double common = IntStream.range(0, 300)
                .boxed()
                .collect(java.util.stream.Collectors.toMap(i -> site[i], i -> predicted[i], (a, b) -> a))
                .values()
                .stream()
                .mapToDouble(v -> v)
                .average()
                .orElseThrow();
        for (int i = 0; i < y.length; i++) {
            assertThat((predicted[i] - common) / (own[site[i]] - common)).isBetween(0.1, 0.95);
        }
    }

    @Test
    void aGapInACategoryIsALevel() {
        MixedDraws draws = new MixedDraws(3, 600);
        double[] x = draws.gaussians();
        int[] garage = draws.codes(4);
        MixedTable table =
                new MixedTable().number("x", x).category("garage", named(garage, k -> k == 0 ? null : "g" + k));
        Samples samples = table.samples(draws.responses(Family.GAUSSIAN, i -> x[i] + LEVELS[garage[i]]));
        IndexModel model = SingleIndex.defaults().fit(samples);

        assertThat(model.featureNames()).containsExactly("x", "garage=g2", "garage=g3");
        assertThat(model.terms().get(0).weights()).hasSize(3);
        assertThat(effect(model, "garage", "(missing)").estimate()).isCloseTo(1.7, within(0.1));
        assertThat(effect(model, "garage", "g3").estimate()).isCloseTo(0.9, within(0.1));
        assertThat(model.predict(new double[] {0, Double.NaN, Double.NaN})).isCloseTo(1.2, within(0.1));
        IndexModel fromGap = MixedTable.fit(samples, Option.REFERENCE, List.of("garage=(missing)"));
        assertThat(effect(fromGap, "garage", "g1").estimate()).isCloseTo(-1.7, within(0.1));
    }

    @ParameterizedTest
    @CsvSource({"single", "multi", "network", "auto"})
    void aGapInANumberIsIndicatedWhereItTellsSomething(String kind) {
        MixedDraws draws = new MixedDraws(4, 800);
        double[] x = draws.gaussians();
        double[] income = draws.numbers(i -> i % 7 == 0 ? Double.NaN : draws.random.nextGaussian());
        double[] twin = draws.numbers(i -> i % 7 == 0 ? Double.NaN : draws.random.nextGaussian());
        double[] idle = draws.numbers(i -> i % 5 == 0 ? Double.NaN : draws.random.nextGaussian());
        MixedTable table = new MixedTable()
                .number("x", x)
                .number("income", income)
                .number("twin", twin)
                .number("idle", idle);
        IndexModel model = MixedTable.fit(
                table.samples(draws.responses(Family.GAUSSIAN, i -> x[i] + (i % 7 == 0 ? 2 : 0.5 * income[i]))),
                Option.MODEL,
                kind);

        assertThat(model.summary().gapEffects()).singleElement().satisfies(gap -> {
            assertThat(gap.column()).isEqualTo("income");
            assertThat(gap.estimate()).isCloseTo(2, within(0.15));
        });
        assertThat(model.predict(new double[] {0, Double.NaN, Double.NaN, 0})).isCloseTo(2, within(0.15));
        assertThat(effect(model, "income", "").estimate()).isCloseTo(0.5, within(0.07));
    }

    @Test
    void aMaskOnLevelsIsKept() {
        MixedDraws draws = new MixedDraws(5, 500);
        double[] x = draws.gaussians();
        int[] site = draws.codes(3);
        MixedTable table = new MixedTable().number("x", x).category("site", named(site, k -> "s" + k));
        Samples samples = table.samples(draws.responses(Family.GAUSSIAN, i -> Math.max(0, x[i] + site[i])));
        IndexModel model =
                MixedTable.fit(samples, Option.MODEL, "network", Option.MASK, new boolean[][] {{true, false, true}});
        assertThat(model.terms().get(0).support()).containsExactly(0, 2);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"site|a column and its level", "x=1|no categorical column", "site=s9|has no level \"s9\""})
    void aWrongReferenceIsRefused(String typed, String message) {
        MixedDraws draws = new MixedDraws(6, 50);
        Samples samples = new MixedTable()
                .number("x", draws.gaussians())
                .category("site", named(draws.codes(3), k -> "s" + k))
                .samples(draws.gaussians());
        assertThatThrownBy(() -> MixedTable.fit(samples, Option.REFERENCE, List.of(typed)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("--reference", message);
    }
}
