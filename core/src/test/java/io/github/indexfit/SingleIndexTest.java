package io.github.indexfit;

import static io.github.indexfit.Planted.dot;
import static io.github.indexfit.Planted.each;
import static io.github.indexfit.Planted.overlap;
import static io.github.indexfit.Planted.r2;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;

class SingleIndexTest {
    private static final SingleIndex DEFAULTS = SingleIndex.defaults();

    private final Planted planted = new Planted(11);

    private double recovery(SingleIndex estimator, int rows, int width, DoubleUnaryOperator link, double noise) {
        double[] w = planted.direction(width);
        double[][] x = planted.rows(rows, width);
        IndexModel model = estimator.fit(Samples.of(x, planted.labels(x, w, link, noise)));
        assertThat(model.summary().converged()).isTrue();
        return overlap(model, w);
    }

    private static String warnings(IndexModel model) {
        return String.join("\n", model.summary().warnings());
    }

    @Test
    void linksOfEveryExponentAreLearned() {
        assertThat(recovery(DEFAULTS, 300, 12, Math::tanh, 0.05)).isGreaterThan(0.995);
        assertThat(recovery(DEFAULTS, 300, 12, Math::abs, 0.05)).isGreaterThan(0.995);
        assertThat(recovery(DEFAULTS, 300, 12, z -> z * z * z - 3 * z, 0.2)).isGreaterThan(0.995);
        assertThat(recovery(DEFAULTS, 1200, 10, z -> z * z * Math.exp(-z * z), 0.01))
                .isGreaterThan(0.995);
        assertThat(recovery(DEFAULTS, 600, 5, z -> Math.sin(3.5 * z), 0.1)).isGreaterThan(0.995);
    }

    @Test
    void phaseRetrievalIsExactFromTwoRowsForEachFeature() {
        assertThat(recovery(DEFAULTS.withLink(Link.of("abs")), 200, 100, Math::abs, 0))
                .isGreaterThan(1 - 1e-9);
    }

    @Test
    void aGivenLinkIsFittedAtAnyScaleAndShift() {
        double[] w = planted.direction(5);
        double[][] x = planted.rows(500, 5);
        for (String link : List.of("cos", "relu", "sigmoid", "exp", "z^2")) {
            var g = io.github.indexfit.internal.expression.Expression.parse(link);
            double[] y = planted.labels(x, w, z -> 40 - 7 * g.value(1.8 * z + 0.6), 0);
            IndexModel model = DEFAULTS.withLink(Link.of(link)).fit(Samples.of(x, y));
            assertThat(model.terms().get(0).linkName()).isEqualTo(link);
            assertThat(r2(model.predict(x), y)).as(link).isGreaterThan(1 - 1e-9);
        }
    }

    @Test
    void theSignFollowsItsRuleForEverySeed() {
        double[] w = {-0.8, 0.6, 0};
        double[][] x = planted.rows(300, 3);
        for (int seed = 0; seed < 3; seed++) {
            for (String link : List.of("tanh", "square")) {
                double[] y = planted.labels(x, w, link.equals("tanh") ? z -> -Math.tanh(z) : z -> z * z, 0.05);
                for (Link choice : List.of(Link.learned(), Link.of(link))) {
                    IndexModel model = DEFAULTS.withSeed(seed).withLink(choice).fit(Samples.of(x, y));
                    assertThat(model.terms().get(0).weights())
                            .containsExactly(new double[] {0.8, -0.6, 0}, within(0.03));
                    assertThat(model.summary().fitted().r2()).isGreaterThan(0.98);
                }
            }
        }
    }

    @Test
    void largeDataTakesAtMostSixteenPasses() {
        double[] w = planted.direction(8);
        double[][] x = planted.rows(120_000, 8);
        for (DoubleUnaryOperator link : List.<DoubleUnaryOperator>of(Math::tanh, Math::abs)) {
            IndexModel model = DEFAULTS.fit(Samples.of(x, planted.labels(x, w, link, 0.1)));
            assertThat(model.summary().passes()).isLessThanOrEqualTo(16);
            // The error of an efficient estimate is (d − 1) σ² / (2 n E g′²), at most 6e-7 here.
            assertThat(overlap(model, w)).isGreaterThan(1 - 2e-6);
        }
    }

    @Test
    void aSignalTooWeakForTheSampleIsFoundOnAllRows() {
        double[] w = {0.6, 0.8};
        double[][] x = planted.rows(1_000_000, 2);
        assertThat(overlap(DEFAULTS.fit(Samples.of(x, planted.labels(x, w, z -> 0.007 * z, 1))), w))
                .isGreaterThan(0.9);
    }

    @Test
    void aRobustFitIgnoresBadResponsesAndBadRowsAndAnOrdinaryOneSuggestsIt() {
        double[] w = planted.direction(6);
        double[][] x = planted.rows(500, 6);
        double[] y = planted.labels(x, w, z -> z + Math.sin(z), 0.1);
        for (int i = 0; i < 40; i++) {
            y[i] = 30 + 5 * planted.normal();
        }
        assertThat(warnings(DEFAULTS.fit(Samples.of(x, y)))).contains("--robust");
        for (int i = 40; i < 60; i++) {
            x[i][i % 2] = 999;
        }
        y[60] = 1e9;
        IndexModel model = DEFAULTS.withRobust(true).fit(Samples.of(x, y));
        assertThat(overlap(model, w)).isGreaterThan(0.999);
        assertThat(warnings(model)).contains("20 rows have features far");
    }

    @Test
    void aRobustFitFindsANearlyExactLineOnFewRows() {
        for (int table = 0; table < 10; table++) {
            double[] w = planted.direction(5);
            double[][] x = planted.rows(25, 5);
            double[] y = planted.labels(x, w, z -> z, 0.05);
            y[0] = 25;
            y[1] = -30;
            assertThat(overlap(DEFAULTS.withRobust(true).fit(Samples.of(x, y)), w))
                    .isGreaterThan(0.99);
        }
    }

    @Test
    void moreFeaturesThanRowsKeepTheirIntervals() {
        for (int table = 0; table < 5; table++) {
            double[][] x = planted.rows(100, 120);
            IndexModel model = DEFAULTS.fit(Samples.of(x, planted.labels(x, planted.direction(120), z -> z, 0.3)));
            assertThat(model.summary().heldOut()).isPresent();
        }
    }

    @Test
    void aRobustFitCopesWithMostlyEqualValues() {
        double[][] x = planted.rows(500, 3);
        Arrays.stream(x).forEach(row -> row[2] = row[2] > 0.9 ? 1 : 0);
        double[] truth = each(x, row -> Math.max(0, row[0] + row[2] - 1.2));
        double[] y = truth.clone();
        y[0] = 1e6;
        double[][] miscoded = x.clone();
        miscoded[1] = new double[] {0, 0, 9999};
        assertThat(r2(DEFAULTS.withRobust(true).fit(Samples.of(miscoded, y)).predict(x), truth))
                .isGreaterThan(0.97);
    }

    @Test
    void noiseGivesAConstantAndALineGivesALine() {
        double[][] x = planted.rows(300, 6);
        IndexModel constant = DEFAULTS.fit(Samples.of(x, each(x, row -> planted.normal())));
        assertThat(constant.terms().get(0).weights()).containsOnly(0);
        assertThat(warnings(constant)).contains("better than a constant");
        IndexModel line = DEFAULTS.fit(Samples.of(x, each(x, row -> 3 * row[0] - 4 * row[1] + 2)));
        assertThat(line.terms().get(0).linkName()).isEqualTo("spline");
        assertThat(line.predict(new double[] {100, 50, 7, 0, 0, 0})).isCloseTo(102, within(1e-5));
        assertThat(warnings(line)).contains("straight line");
    }

    @Test
    void moreFeaturesThanRowsFitByShrinkage() {
        double[][] x = planted.rows(460, 200);
        for (double[] row : x) {
            double factor = planted.normal();
            Arrays.setAll(row, k -> row[k] + factor);
        }
        double[] y = each(x, row -> Arrays.stream(row).average().orElseThrow() + 0.1 * planted.normal());
        IndexModel model = DEFAULTS.fit(Samples.of(Arrays.copyOf(x, 60), Arrays.copyOf(y, 60)));
        assertThat(warnings(model)).contains("200 features and only 60 rows");
        assertThat(model.terms().get(0).standardErrors()).isEmpty();
        assertThat(r2(model.predict(Arrays.copyOfRange(x, 60, 460)), Arrays.copyOfRange(y, 60, 460)))
                .isGreaterThan(0.95);
    }

    @Test
    void twoEqualDirectionsAreReported() {
        double[][] x = planted.rows(600, 4);
        IndexModel model = DEFAULTS.fit(Samples.of(x, each(x, row -> row[0] * row[1] + 0.1 * planted.normal())));
        assertThat(warnings(model)).contains("second direction").contains("--model multi");
        IndexModel single = DEFAULTS.fit(Samples.of(x, each(x, row -> row[0] * row[0] + 0.1 * planted.normal())));
        assertThat(single.summary().warnings()).isEmpty();
    }

    @Test
    void mirroredDataMakesTheStartsDisagree() {
        double[][] x = planted.rows(400, 2);
        for (int i = 0; i < 200; i++) {
            x[200 + i] = new double[] {x[i][1], x[i][0]};
        }
        double[] y = each(x, row -> Math.cos(2.5 * row[0]) + Math.cos(2.5 * row[1]));
        assertThat(warnings(DEFAULTS.fit(Samples.of(x, y)))).contains("starts disagree");
    }

    @Test
    void aMonotoneLinkNeverTurnsBackEvenOutsideTheData() {
        double[][] x = planted.rows(300, 3);
        double[] y = each(x, row -> -Math.signum(row[0]) + 0.3 * row[0] + 0.3 * planted.normal());
        Term term =
                DEFAULTS.withLink(Link.monotone()).fit(Samples.of(x, y)).terms().get(0);
        assertThat(term.weights()[0]).isLessThan(-0.98);
        for (double z = -20; z < 20; z += 0.01) {
            assertThat(term.linkAt(z + 0.01)).isGreaterThanOrEqualTo(term.linkAt(z) - 1e-13);
        }
    }

    @Test
    void aLinearPartKeepsItsFeaturesOutOfTheIndex() {
        double[][] x = planted.rows(500, 4);
        double[] y = each(x, row -> Math.abs(0.6 * row[0] + 0.8 * row[2]) + 2 * row[1] + 0.05 * planted.normal());
        IndexModel model = DEFAULTS.withLinear(List.of("X2")).fit(Samples.of(x, y));
        assertThat(model.terms().get(0).weights()).containsExactly(new double[] {0.6, 0, 0.8, 0}, within(0.02));
        assertThat(model.terms().get(0).support()).doesNotContain(1);
        assertThat(model.terms().get(1).isLinearPart()).isTrue();
        assertThat(model.summary().averageEffects()[1]).isCloseTo(2, within(0.02));
    }

    @Test
    void aSparseEvenLinkIsFoundAmongManyFeatures() {
        double[][] x = planted.rows(500, 1500);
        double[] y = each(x, row -> Math.pow(row[7] - row[400] + row[1234], 2) + 0.1 * planted.normal());
        assertThat(DEFAULTS.withSparse(true)
                        .fit(Samples.of(x, y))
                        .terms()
                        .get(0)
                        .support())
                .containsExactly(7, 400, 1234);
    }

    @Test
    void countsWithExposureGiveTheRate() {
        double[] w = planted.direction(5);
        double[][] x = planted.rows(2000, 5);
        double[] exposure = each(x, row -> 1 + 2 * planted.uniform());
        double[] rate = each(x, row -> 0.5 + Math.abs(dot(row, w)));
        double[] y = new double[x.length];
        Arrays.setAll(y, i -> planted.poisson(rate[i] * Math.exp(exposure[i])));
        IndexModel model =
                DEFAULTS.withFamily(Family.POISSON).fit(Samples.of(x, y).withOffsets(exposure));
        assertThat(r2(model.predict(x, new double[x.length]), rate)).isGreaterThan(0.98);
        assertThat(model.summary().warnings()).noneMatch(text -> text.contains("logarithm"));
    }

    @Test
    void anExposureGivenInPlaceOfItsLogarithmIsNoticed() {
        double[][] x = planted.rows(600, 3);
        double[] years = each(x, row -> 0.5 + 4 * planted.uniform());
        double[] y = new double[x.length];
        Arrays.setAll(y, i -> planted.poisson(years[i] * Math.exp(x[i][0] / 2)));
        double[] days = Arrays.stream(years).map(time -> 365 * time).toArray();
        for (Family family : List.of(Family.POISSON, Family.NEGBIN, Family.TWEEDIE)) {
            SingleIndex counts = DEFAULTS.withFamily(family);
            assertThat(counts.fit(Samples.of(x, y).withOffsets(years)).summary().warnings())
                    .anyMatch(text -> text.contains("logarithm of the exposure"));
            assertThatThrownBy(() -> counts.fit(Samples.of(x, y).withOffsets(days)))
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContaining("logarithm of the exposure");
            assertThat(counts.fit(Samples.of(x, y)
                                    .withOffsets(
                                            Arrays.stream(days).map(Math::log).toArray()))
                            .summary()
                            .warnings())
                    .noneMatch(text -> text.contains("logarithm"));
        }
    }

    @Test
    void yesNoOutcomesGiveProbabilitiesAndSeparationIsReported() {
        double[][] x = planted.rows(2500, 4);
        double[] chance = each(x, row -> 1 / (1 + Math.exp(2 - 2 * row[0] * row[0])));
        double[] y =
                Arrays.stream(chance).map(p -> planted.uniform() < p ? 1 : 0).toArray();
        SingleIndex binomial = DEFAULTS.withFamily(Family.BINOMIAL);
        assertThat(r2(binomial.fit(Samples.of(x, y)).predict(x), chance)).isGreaterThan(0.95);
        double[][] few = Arrays.copyOf(x, 200);
        IndexModel separated = binomial.fit(Samples.of(few, each(few, row -> row[0] + row[1] > 0 ? 1 : 0)));
        assertThat(warnings(separated)).contains("perfectly separated");
        assertThat(separated.summary().converged()).isFalse();
    }

    @Test
    void rowsOfWeightZeroDoNotCount() {
        double[] w = planted.direction(3);
        double[][] x = planted.rows(400, 3);
        double[] y = planted.labels(x, w, Math::tanh, 0.05);
        double[] weights = new double[400];
        Arrays.fill(weights, 0, 250, 7);
        Arrays.fill(y, 250, 400, 1e6);
        IndexModel weighted = DEFAULTS.fit(Samples.of(x, y).withWeights(weights));
        IndexModel without = DEFAULTS.fit(Samples.of(Arrays.copyOf(x, 250), Arrays.copyOf(y, 250)));
        assertThat(weighted.summary().fitted().rowCount()).isEqualTo(250);
        assertThat(weighted.predict(x)).containsExactly(without.predict(x), within(1e-9));
    }
}
