package io.github.indexfit.reference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.Effect;
import io.github.indexfit.Family;
import io.github.indexfit.FitSummary;
import io.github.indexfit.IndexModel;
import io.github.indexfit.Samples;
import io.github.indexfit.internal.bridge.Bridge;
import io.github.indexfit.internal.convert.ArrayBlocks;
import io.github.indexfit.internal.data.MixedTable;
import io.github.indexfit.internal.spec.Option;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The plain GLM's coefficients, effects and covariances against R's glm and sandwich, on a table with a category. */
class EffectsTest {
    private static final String CASES = "io.github.indexfit.reference.GlmCase#all";
    private static final double TOLERANCE = 1e-4;

    @ParameterizedTest
    @MethodSource(CASES)
    void estimatesAreThoseOfGlm(GlmCase glm) {
        FitSummary summary = fit(glm, false).summary();
        assertClose(
                summary.coefficients().stream().mapToDouble(Effect::estimate).toArray(), glm.key("band.coefficients"));
        assertClose(summary.effects().stream().mapToDouble(Effect::estimate).toArray(), glm.key("band.effects"));
        assertClose(summary.averageEffects(), glm.key("band.effects"));
        assertThat(summary.effectiveParameters()).isCloseTo(8, within(TOLERANCE));
        if (glm.family() != Family.BINOMIAL) {
            assertClose(new double[] {summary.dispersion()}, glm.key("band.dispersion"));
        }
        // R has no likelihood for outcomes or counts with fractional weights.
        if (!glm.weighted() || glm.family() == Family.GAUSSIAN) {
            assertThat(summary.aic()).isCloseTo(Reference.expected(glm.key("band.aic"))[0], within(1e-3));
        }
    }

    @ParameterizedTest
    @MethodSource(CASES)
    void covariancesAreThoseOfSandwich(GlmCase glm) {
        for (String kind : List.of("HC3", "clustered")) {
            IndexModel model = fit(glm, kind.equals("clustered"));
            assertCovariance(
                    model.summary().coefficients(),
                    model.summary().coefficientCovariance(),
                    glm.key("band.coefficientCovariance." + kind));
            assertCovariance(
                    model.summary().effects(),
                    model.summary().effectCovariance(),
                    glm.key("band.effectCovariance." + kind));
            double[] errors = Bridge.unwrap(model)
                    .predictorErrors(0)
                    .orElseThrow()
                    .apply(ArrayBlocks.block(table().rows(), 0, 7));
            assertClose(Arrays.copyOf(errors, 20), glm.key("band.predictorErrors." + kind));
        }
    }

    @ParameterizedTest
    @MethodSource(CASES)
    void theJointTestIsWaldsOrALittleMoreCautious(GlmCase glm) {
        double wald = Reference.expected(glm.key("band.bandPValue"))[0];
        assertThat(fit(glm, false).summary().columns().get(4).pValue()).isBetween(wald, Math.min(1, 0.15 + 1.2 * wald));
    }

    @ParameterizedTest
    @MethodSource(CASES)
    void aShrunkenLineStillReportsTheCoefficientsOfGlm(GlmCase glm) {
        IndexModel model = MixedTable.fit(
                glm.withRoles(table().samples(Reference.column(glm.target()))),
                Option.FAMILY,
                glm.family(),
                Option.LINK,
                "z");
        double[] found = model.summary().coefficients().stream()
                .mapToDouble(Effect::estimate)
                .toArray();
        double[] expected = Reference.expected(glm.key("band.coefficients"));
        double[] covariance = Reference.expected(glm.key("band.coefficientCovariance.HC3"));
        assertThat(model.summary().effectiveParameters()).isLessThan(8 - TOLERANCE);
        for (int k = 0; k < found.length; k++) {
            assertThat(found[k]).isCloseTo(expected[k], within(1e-3 * Math.sqrt(covariance[k * found.length + k])));
        }
    }

    private static void assertClose(double[] actual, String key) {
        double[] expected = Reference.expected(key);
        assertThat(actual).hasSameSizeAs(expected);
        for (int k = 0; k < expected.length; k++) {
            assertThat(actual[k]).as("%s %d", key, k).isCloseTo(expected[k], within(TOLERANCE * Math.abs(expected[k])));
        }
    }

    private static void assertCovariance(List<Effect> effects, double[][] actual, String key) {
        double[] expected = Reference.expected(key);
        int size = effects.size();
        assertThat(expected).hasSize(size * size);
        for (int a = 0; a < size; a++) {
            double error = Math.sqrt(expected[a * size + a]);
            assertThat(effects.get(a).standardError()).as("%s %d", key, a).isCloseTo(error, within(TOLERANCE * error));
            for (int b = 0; b < size; b++) {
                assertThat(actual[a][b])
                        .isCloseTo(
                                expected[a * size + b],
                                within(2 * TOLERANCE * error * Math.sqrt(expected[b * size + b])));
            }
        }
    }

    private static MixedTable table() {
        MixedTable table = new MixedTable();
        GlmCase.FEATURES.forEach(name -> table.number(name, Reference.column(name)));
        return table.category(
                "band",
                Arrays.stream(Reference.column("u"))
                        .mapToObj(u -> u <= -1.7 ? "a" : u <= -0.5 ? "b" : u <= 1 ? "c" : "d")
                        .toArray(String[]::new));
    }

    private static IndexModel fit(GlmCase glm, boolean grouped) {
        Samples samples = glm.withRoles(table().samples(Reference.column(glm.target())));
        return MixedTable.fit(
                grouped ? GlmCase.grouped(samples) : samples,
                Option.FAMILY,
                glm.family(),
                Option.LINK,
                "z",
                Option.SHRINK,
                "none");
    }
}
