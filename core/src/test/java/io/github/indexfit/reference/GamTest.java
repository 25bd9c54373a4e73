package io.github.indexfit.reference;

import static io.github.indexfit.reference.Reference.distances;
import static io.github.indexfit.reference.Reference.largest;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.indexfit.Family;
import io.github.indexfit.IndexModel;
import io.github.indexfit.SingleIndex;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A learned link on one feature against mgcv's gam, which has another basis and penalty, and smooths by REML. */
class GamTest {

    @ParameterizedTest
    @EnumSource(names = {"GAUSSIAN", "BINOMIAL", "POISSON"})
    void aLinkOnOneFeatureIsASmooth(Family family) {
        assertAgrees(fit(family, List.of("u")), "gam." + name(family) + ".alone.");
    }

    @ParameterizedTest
    @EnumSource(names = {"GAUSSIAN", "BINOMIAL", "POISSON"})
    void withALinearPartItIsAPartiallyLinearModel(Family family) {
        IndexModel model = fit(family, List.of("u", "x1", "x4"));
        String key = "gam." + name(family) + ".partial.";
        assertAgrees(model, key);
        double[] slopes = Arrays.copyOfRange(Reference.coefficients(model), 2, 4);
        // These features are independent of u, so the choice of smoother hardly moves their slopes.
        assertThat(largest(distances(slopes, key + "slopes", key + "slopeErrors")))
                .isLessThan(0.2);
    }

    private static void assertAgrees(IndexModel model, String key) {
        double[] curve = Arrays.stream(Reference.expected("gam.grid"))
                .map(u -> predictorAt(model, u))
                .toArray();
        double[] distances = distances(curve, key + "curve", key + "curveErrors");
        // Two sound smoothers of the same rows differ by less than either's standard error, and mostly by far less.
        assertThat(largest(distances)).isLessThan(1);
        assertThat(Arrays.stream(distances).average().orElseThrow()).isLessThan(0.35);
        double excess = model.summary().fitted().deviance() - Reference.expected(key + "meanDeviance")[0];
        double chiSquared = model.summary().fitted().rowCount() * excess / Reference.expected(key + "dispersion")[0];
        // Each effective parameter more or less is worth 1 to 2, and the smoothers may differ by two of them.
        assertThat(chiSquared).isBetween(-4.0, 4.0);
    }

    /** The linear predictor with the other features at 0. */
    private static double predictorAt(IndexModel model, double u) {
        return model.intercept()
                + model.terms().stream()
                        .mapToDouble(term -> term.linkAt(term.weights()[0] * u))
                        .sum();
    }

    private static IndexModel fit(Family family, List<String> features) {
        return SingleIndex.defaults()
                .withFamily(family)
                .withLinear(features.subList(1, features.size()))
                .fit(Reference.samples(features, name(family) + "_curved"));
    }

    private static String name(Family family) {
        return family.name().toLowerCase(Locale.ROOT);
    }
}
