package io.github.indexfit.internal.fit;

import static io.github.indexfit.Planted.each;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.indexfit.Planted;
import io.github.indexfit.Samples;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.Option;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class LinkTestTest {
    private static final FitOptions DEFAULTS = FitOptions.defaults().with(Option.THREADS, "1");
    private static final FitOptions POISSON = DEFAULTS.with(Option.FAMILY, "poisson");

    private final Planted planted = new Planted(3);

    private static double pValue(Samples samples, FitOptions options) {
        Searched searched = Searched.of(samples, options);
        return LinkTest.pValue(searched.prepared(), searched.outcome());
    }

    /** Of 50 uniform values, over 7 are below 0.05, or under 11 below 0.6, with chances of 0.003 and 1e-7. */
    private static void assertValid(Supplier<Samples> tables, FitOptions options) {
        double[] found = DoubleStream.generate(() -> pValue(tables.get(), options))
                .limit(50)
                .toArray();
        assertThat(Arrays.stream(found).filter(p -> p < 0.05).count()).isLessThanOrEqualTo(7);
        assertThat(Arrays.stream(found).filter(p -> p < 0.6).count()).isGreaterThanOrEqualTo(11);
    }

    @Test
    void aLineUnderUnevenNoiseIsSeldomRejected() {
        assertValid(
                () -> {
                    double[][] x = planted.rows(150, 2);
                    return Samples.of(x, each(x, row -> 3 * row[0] + (0.1 + row[0] * row[0]) * planted.normal()));
                },
                DEFAULTS);
    }

    @Test
    void aLogLinearRateWithOverdispersionIsSeldomRejected() {
        assertValid(
                () -> {
                    double[][] x = planted.rows(150, 2);
                    return Samples.of(
                            x, each(x, row -> planted.poisson(Math.exp(2 + 0.7 * row[0] + 0.7 * planted.normal()))));
                },
                POISSON);
    }

    @Test
    void groupsThatShareFeaturesAndNoiseCountOnce() {
        long[] groups = LongStream.range(0, 300).map(i -> i / 10).toArray();
        assertValid(
                () -> {
                    double[][] shared = planted.rows(30, 3);
                    double[][] x = planted.rows(300, 2);
                    double[] y = new double[300];
                    for (int i = 0; i < 300; i++) {
                        x[i][0] = shared[i / 10][0] + 0.1 * x[i][0];
                        y[i] = 3 * x[i][0] + shared[i / 10][2] + 0.2 * planted.normal();
                    }
                    return Samples.of(x, y).withGroups(groups);
                },
                DEFAULTS);
    }

    @Test
    void monotoneAndEvenLinksAreFound() {
        double[][] x = planted.rows(500, 5);
        double[] w = planted.direction(5);
        assertThat(pValue(Samples.of(x, planted.labels(x, w, Math::tanh, 0.4)), DEFAULTS))
                .isLessThan(1e-4);
        assertThat(pValue(Samples.of(x, planted.labels(x, w, z -> Math.cos(3 * z), 0.4)), DEFAULTS))
                .isLessThan(1e-4);
        assertThat(pValue(Samples.of(x, each(x, row -> planted.poisson(1 + 3 * row[0] * row[0]))), POISSON))
                .isLessThan(1e-4);
        FitOptions multi = DEFAULTS.with(Option.MODEL, "multi");
        assertThat(pValue(Samples.of(x, each(x, row -> row[0] * row[1] + 0.3 * planted.normal())), multi))
                .isLessThan(1e-4);
    }

    @Test
    void aWideTableIsTestedOnItsHeldOutRows() {
        double[][] x = planted.rows(300, 200);
        FitOptions sparse = DEFAULTS.with(Option.SPARSE, "true");
        assertThat(pValue(Samples.of(x, each(x, row -> Math.abs(row[0]) + 0.2 * planted.normal())), sparse))
                .isLessThan(1e-4);
        assertThat(pValue(Samples.of(x, each(x, row -> row[0] + 0.2 * planted.normal())), sparse))
                .isGreaterThan(0.01);
    }

    @Test
    void anExactLineIsNotRejectedForItsRoundingErrors() {
        double[][] x = planted.rows(200, 3);
        assertThat(pValue(Samples.of(x, each(x, row -> 3 * row[0] - row[1])), DEFAULTS))
                .isEqualTo(1);
    }

    @Test
    void itDoesNotApplyToAGivenLinkFewRowsOrOneFlag() {
        double[][] x = planted.rows(200, 1);
        double[] y = each(x, row -> Math.tanh(row[0]) + 0.1 * planted.normal());
        assertThat(pValue(Samples.of(x, y), DEFAULTS.with(Option.LINK, "tanh"))).isNaN();
        assertThat(pValue(Samples.of(Arrays.copyOf(x, 10), Arrays.copyOf(y, 10)), DEFAULTS))
                .isNaN();
        Arrays.setAll(x, i -> new double[] {x[i][0] > 0 ? 1 : 0});
        assertThat(pValue(Samples.of(x, y), DEFAULTS)).isNaN();
    }
}
