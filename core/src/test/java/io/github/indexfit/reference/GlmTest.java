package io.github.indexfit.reference;

import static io.github.indexfit.reference.Reference.distances;
import static io.github.indexfit.reference.Reference.largest;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.indexfit.IndexModel;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A straight link against R's glm. */
class GlmTest {
    private static final String CASES = "io.github.indexfit.reference.GlmCase#all";

    // A learned ridge on p weights moves them by about p/√χ² standard errors. Here p = 4, and χ² is over 100.
    private static final double SHRINKAGE_IN_ERRORS = 0.5;

    @ParameterizedTest
    @MethodSource(CASES)
    void aStraightLinkIsTheGlm(GlmCase glm) {
        assertAgrees(glm, glm.estimator().fit(glm.samples()));
    }

    @ParameterizedTest
    @MethodSource(CASES)
    void aStraightLinkBesideALinearPartIsTheGlm(GlmCase glm) {
        assertAgrees(glm, glm.estimator().withLinear(GlmCase.ALL_BUT_FIRST).fit(glm.samples()));
    }

    /** An unpenalised column solves its score equation, so Σ weight · mean · column is the same as for glm. */
    @ParameterizedTest
    @MethodSource(CASES)
    void theInterceptAndTheLinearPartAreNotShrunk(GlmCase glm) {
        double[] means =
                glm.means(glm.estimator().withLinear(GlmCase.ALL_BUT_FIRST).fit(glm.samples()));
        double[][] x = Reference.rows(GlmCase.FEATURES);
        double[] weights = Reference.column("weight");
        double[] totals = new double[1 + GlmCase.FEATURES.size()];
        for (int i = 0; i < x.length; i++) {
            double weighted = glm.weighted() ? weights[i] * means[i] : means[i];
            totals[0] += weighted;
            for (int j = 1; j < totals.length; j++) {
                totals[j] += weighted * x[i][j - 1];
            }
        }
        double[] distances = distances(totals, glm.key("totals"), glm.key("totalErrors"));
        // This allows for the solver's stopping rule. Shrinkage moves the first feature's total by over 0.025.
        assertThat(distances[0]).isLessThan(0.005);
        assertThat(largest(Arrays.copyOfRange(distances, 2, distances.length))).isLessThan(0.005);
    }

    private static void assertAgrees(GlmCase glm, IndexModel model) {
        assertThat(largest(distances(
                        Reference.coefficients(model), glm.key("coefficients"), glm.key("coefficientErrors"))))
                .isLessThan(SHRINKAGE_IN_ERRORS);
        assertThat(largest(distances(glm.means(model), glm.key("means"), glm.key("meanErrors"))))
                .isLessThan(SHRINKAGE_IN_ERRORS);
        double ratio = model.summary().fitted().deviance() / Reference.expected(glm.key("meanDeviance"))[0];
        // On the χ² scale. glm has the least deviance, up to its nine printed digits; shrinkage costs its shift
        // squared.
        assertThat(model.summary().fitted().rowCount() * (ratio - 1))
                .isBetween(-1e-5, SHRINKAGE_IN_ERRORS * SHRINKAGE_IN_ERRORS);
    }
}
