package io.github.indexfit;

import static io.github.indexfit.Planted.each;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.indexfit.internal.bridge.Bridge;
import io.github.indexfit.internal.model.TermSummary;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class UncertaintyTest {
    private static final SingleIndex DEFAULTS = SingleIndex.defaults();

    private final Planted planted = new Planted(21);

    private static double[] errors(IndexModel model) {
        return model.terms().get(0).standardErrors().orElseThrow();
    }

    @Test
    void standardErrorsFollowUnevenNoise() {
        int n = 20_000;
        double[][] x = planted.rows(n, 3);
        double[] y = each(x, row -> row[0] * row[0] + 0.3 * Math.abs(row[1]) * planted.normal());
        // Var ŵ_k = E[noise² g′² x_k²] / (n (E g′² x_k²)²), with E g′² = 4, and E x⁴ = 3 on the noisy feature.
        double[] errors = errors(DEFAULTS.fit(Samples.of(x, y)));
        assertThat(errors[1]).isCloseTo(0.3 * Math.sqrt(3.0 / (4 * n)), withinPercentage(10));
        assertThat(errors[2]).isCloseTo(0.3 * Math.sqrt(1.0 / (4 * n)), withinPercentage(10));
    }

    @Test
    void repeatingRowsAddsNoPrecision() {
        double[][] x = planted.rows(1000, 3);
        double[] y = each(x, row -> Math.tanh(row[0]) + 0.2 * planted.normal());
        double[][] repeated =
                IntStream.range(0, 4000).mapToObj(i -> x[i % 1000]).toArray(double[][]::new);
        Samples copies = Samples.of(
                repeated, IntStream.range(0, 4000).mapToDouble(i -> y[i % 1000]).toArray());
        long[] groups = IntStream.range(0, 4000).mapToLong(i -> i % 1000).toArray();
        double once = errors(DEFAULTS.fit(Samples.of(x, y)))[1];
        assertThat(errors(DEFAULTS.fit(copies))[1]).isCloseTo(once, withinPercentage(12));
        assertThat(errors(DEFAULTS.fit(copies.withGroups(groups)))[1]).isCloseTo(once, withinPercentage(12));
    }

    @Test
    void aWeakTreatmentEffectIsNotShrunk() {
        double[][] x = planted.rows(400, 3);
        for (int i = 0; i < 200; i++) {
            x[i][2] = 0;
            x[200 + i] = new double[] {x[i][0], x[i][1], 1};
        }
        // Each row has a treated twin with the same noise, so least squares gives the effect exactly.
        double[] noise = each(Arrays.copyOf(x, 200), row -> planted.normal());
        double[] y = IntStream.range(0, 400)
                .mapToDouble(i -> 2 * x[i][0] + 0.05 * x[i][2] + noise[i % 200])
                .toArray();
        IndexModel model = DEFAULTS.withLinear(java.util.List.of("x3")).fit(Samples.of(x, y));
        assertThat(model.summary().averageEffects()[2]).isCloseTo(0.05, within(1e-4));
        assertThat(0.05 * model.terms().get(1).standardErrors().orElseThrow()[2])
                .isCloseTo(0.1, within(0.02));
    }

    @Test
    void aLevelOfOneRowHasTheNoiseOfOneRow() {
        double[][] x = planted.rows(300, 3);
        IntStream.range(0, 300).forEach(i -> x[i][2] = i == 0 ? 1 : 0);
        assertThat(errors(DEFAULTS.fit(Samples.of(x, each(x, row -> row[0] + 0.1 * planted.normal()))))[2])
                .isBetween(0.08, 0.2);
    }

    @Test
    void aStepLinkHasNoStandardErrors() {
        double[][] x = planted.rows(300, 2);
        double[] y = each(x, row -> Math.signum(row[0] + row[1]) + 0.1 * planted.normal());
        assertThat(errors(DEFAULTS.withLink(Link.of("sign")).fit(Samples.of(x, y))))
                .containsOnly(Double.NaN);
    }

    @Test
    void groupsAndUnevenWeightsDoNotPassNoiseForSignal() {
        double[][] people = planted.rows(40, 8);
        double[] levels = each(people, row -> planted.normal());
        double[][] x = IntStream.range(0, 600).mapToObj(i -> people[i % 40]).toArray(double[][]::new);
        double[] y = IntStream.range(0, 600)
                .mapToDouble(i -> levels[i % 40] + 0.2 * planted.normal())
                .toArray();
        Samples grouped = Samples.of(x, y)
                .withGroups(IntStream.range(0, 600).mapToLong(i -> i % 40).toArray());
        assertThat(MultiIndex.defaults().fit(grouped).summary().fitted().r2()).isLessThan(0.4);
        double[][] rows = planted.rows(500, 8);
        Samples weighted = Samples.of(rows, each(rows, row -> 2 * row[0] + planted.normal()))
                .withWeights(each(rows, row -> Math.exp(1.5 * planted.normal())));
        assertThat(Planted.r2(MultiIndex.defaults().fit(weighted).predict(rows), each(rows, row -> 2 * row[0])))
                .isGreaterThan(0.9);
    }

    @Test
    void collinearFeaturesGetNoStandardErrors() {
        double[][] x = planted.rows(400, 5);
        Arrays.stream(x).forEach(row -> row[2] = row[0] + row[1]);
        IndexModel model = DEFAULTS.fit(Samples.of(x, each(x, r -> Math.tanh(r[0] + r[3]) + 0.1 * planted.normal())));
        assertThat(Arrays.copyOf(errors(model), 3)).containsOnly(Double.NaN);
        assertThat(errors(model)[4]).isBetween(0.003, 0.03);
        assertThat(model.summary().warnings()).anyMatch(warning -> warning.contains("x1, x2, x3"));
    }

    @Test
    void theBandHoldsTheTrueLinkAndWidensInTheTails() {
        double[][] x = planted.rows(2000, 1);
        IndexModel model =
                DEFAULTS.fit(Samples.of(x, each(x, row -> 50 * (Math.tanh(row[0]) + 0.2 * planted.normal()))));
        TermSummary term = Bridge.unwrap(model).summary().terms().get(0);
        double[] band = term.band();
        int held = 0;
        for (int i = 0; i < band.length; i++) {
            double z = term.lowest() + (term.highest() - term.lowest()) * i / (band.length - 1);
            held += Math.abs(model.predict(new double[] {z}) - 50 * Math.tanh(z)) < 2.5 * band[i] ? 1 : 0;
        }
        assertThat(held).isGreaterThanOrEqualTo(band.length * 9 / 10);
        assertThat(band[band.length / 2])
                .isBetween(10 / Math.sqrt(2000), 4 * 10 / Math.sqrt(2000))
                .isLessThan(band[0]);
    }

    @Test
    void averageEffectsAreInTheResponsesUnits() {
        double[][] x = planted.rows(3000, 2);
        double[] y = each(x, row -> 10 * Math.sin(0.6 * row[0] + 0.8 * row[1]) + 0.1 * planted.normal());
        Arrays.stream(x).forEach(row -> row[1] *= 100);
        // E cos z = exp(−½).
        double[] effects = DEFAULTS.fit(Samples.of(x, y)).summary().averageEffects();
        assertThat(effects[0]).isCloseTo(6 * Math.exp(-0.5), withinPercentage(5));
        assertThat(effects[1]).isCloseTo(0.08 * Math.exp(-0.5), withinPercentage(5));
    }

    @Test
    void predictionIntervalsHaveTheNoisesQuantile() {
        double[][] x = planted.rows(10_000, 3);
        IndexModel model =
                DEFAULTS.fit(Samples.of(x, each(x, row -> Math.abs(row[0]) + 4 * (planted.uniform() - 0.5))));
        double[] interval = model.intervals(new double[][] {{1, 0, 0}}, 0.8)[0];
        assertThat(interval).containsExactly(new double[] {1 - 1.6, 1 + 1.6}, within(0.12));
        assertThatThrownBy(() -> model.intervals(x, 0.99999)).hasMessageContaining("10000 calibration rows");
    }
}
