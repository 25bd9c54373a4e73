package io.github.indexfit.reference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.indexfit.Effect;
import io.github.indexfit.Family;
import io.github.indexfit.FitSummary;
import io.github.indexfit.IndexModel;
import io.github.indexfit.Link;
import io.github.indexfit.Metrics;
import io.github.indexfit.Samples;
import io.github.indexfit.SingleIndex;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With a straight link and no shrinkage, each family gives what its R function gives. */
class FamiliesTest {
    private static final double[][] X = Reference.rows(Reference.FAMILIES, List.of("a", "b"));
    private static final SingleIndex PLAIN =
            SingleIndex.defaults().withLink(Link.of("z")).withShrink(false);

    private static double[] column(String name) {
        return Arrays.stream(Reference.rows(Reference.FAMILIES, List.of(name)))
                .mapToDouble(row -> row[0])
                .toArray();
    }

    /** Coefficients to this share of a standard error, and standard errors to this percentage. */
    private static FitSummary assertAgrees(IndexModel model, String name, double share, double percentage) {
        List<Effect> coefficients = model.summary().coefficients();
        double[] errors = Reference.expected(name + ".errors");
        assertThat(coefficients).hasSize(errors.length);
        assertThat(Reference.largest(Reference.distances(
                        coefficients.stream().mapToDouble(Effect::estimate).toArray(),
                        name + ".coefficients",
                        name + ".errors")))
                .isLessThan(share);
        for (int k = 0; k < errors.length; k++) {
            assertThat(coefficients.get(k).standardError()).isCloseTo(errors[k], withinPercentage(percentage));
        }
        assertThat(model.summary().converged()).isTrue();
        return model.summary();
    }

    private static void assertAgreesWithGlm(IndexModel model, String name) {
        FitSummary summary = assertAgrees(model, name, 0.005, 0.5);
        assertThat(summary.dispersion()).isCloseTo(Reference.expected(name + ".dispersion")[0], withinPercentage(0.1));
        assertThat(summary.aic()).isCloseTo(Reference.expected(name + ".aic")[0], within(0.01));
    }

    @ParameterizedTest
    @ValueSource(strings = {"gamma", "tweedie", "negbin"})
    void amountsAndCountsWithAnOffset(String name) {
        SingleIndex estimator = PLAIN.withFamily(Family.valueOf(name.toUpperCase(Locale.ROOT)));
        assertAgreesWithGlm(
                (name.equals("tweedie") ? estimator.withPower(1.3) : estimator)
                        .fit(Samples.of(X, column(name)).withOffsets(column("exposure"))),
                name);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void successesOrProportionsOutOfTrials(boolean proportions) {
        double[] trials = column("trials");
        double[] y = column("successes");
        Arrays.setAll(y, i -> proportions ? y[i] / trials[i] : y[i]);
        assertAgreesWithGlm(
                PLAIN.withFamily(Family.BINOMIAL).fit(Samples.of(X, y).withTrials(trials)), "trials");
    }

    /** R's errors assume the model, and ours are a sandwich's. */
    @Test
    void threeClasses() {
        IndexModel model = PLAIN.withFamily(Family.MULTINOMIAL).fit(Samples.of(X, column("class")));
        FitSummary summary = assertAgrees(model, "multinomial", 0.005, 12);
        assertThat(summary.aic()).isCloseTo(Reference.expected("multinomial.aic")[0], within(0.01));
        assertThat(Arrays.stream(summary.fitted().confusion())
                        .flatMapToDouble(Arrays::stream)
                        .toArray())
                .containsExactly(Reference.expected("multinomial.confusion"), within(1e-9));
        assertThat(summary.coefficients().get(3).response()).contains("2");
    }

    @Test
    void severalResponsesAreEachTheirOwnRegression() {
        IndexModel model = PLAIN.fit(Samples.of(X, column("quantile")).withOtherTarget("amount", column("gamma")));
        FitSummary summary = assertAgrees(model, "several", 0.005, 0.5);
        assertThat(summary.fitted().outputs().stream().mapToDouble(Metrics::r2).toArray())
                .containsExactly(Reference.expected("several.r2"), within(1e-7));
        // Just inside the rows from x = 0, the mean's error is a little below the intercept's.
        double[] ends = model.forOutput("amount").confidenceIntervals(new double[][] {{0, 0.5}}, 0.95)[0];
        double[] coefficients = Reference.expected("several.coefficients");
        assertThat((ends[0] + ends[1]) / 2).isCloseTo(coefficients[3] + 0.5 * coefficients[5], withinPercentage(0.01));
        assertThat((ends[1] - ends[0]) / 2 / 1.966)
                .isBetween(0.85 * Reference.expected("several.errors")[3], Reference.expected("several.errors")[3]);
    }

    /** Two estimates of a density from 400 rows agree only roughly, and so do the errors that rest on them. */
    @Test
    void aQuantile() {
        IndexModel model = PLAIN.withFamily(Family.QUANTILE).withQuantile(0.8).fit(Samples.of(X, column("quantile")));
        FitSummary summary = assertAgrees(model, "quantile", 0.05, 35);
        assertThat(summary.fitted().deviance() / 2)
                .isCloseTo(Reference.expected("quantile.loss")[0], withinPercentage(0.01));
    }
}
