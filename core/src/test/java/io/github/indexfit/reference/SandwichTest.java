package io.github.indexfit.reference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.indexfit.IndexModel;
import io.github.indexfit.Samples;
import io.github.indexfit.Term;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Standard errors against R's sandwich. The table has under 200 rows a parameter, so leverage is corrected for. */
class SandwichTest {
    private static final String CASES = "io.github.indexfit.reference.GlmCase#all";

    // Shrinkage shortens the slopes by up to 3%, and the errors of a unit direction are divided by that length.
    private static final double DIRECTION_PERCENT = 4;
    // The linear part feels shrinkage only through the fitted means.
    private static final double SLOPE_PERCENT = 2;

    @ParameterizedTest
    @MethodSource(CASES)
    void independentRowsGiveHc3(GlmCase glm) {
        assertAgrees(glm, glm.samples(), "HC3");
    }

    @ParameterizedTest
    @MethodSource(CASES)
    void groupsGiveClusteredErrors(GlmCase glm) {
        assertAgrees(glm, glm.groupedSamples(), "clustered");
    }

    private static void assertAgrees(GlmCase glm, Samples samples, String kind) {
        double[] direction =
                glm.estimator().fit(samples).terms().get(0).standardErrors().orElseThrow();
        double[] expectedDirection = Reference.expected(glm.key("directionErrors." + kind));
        for (int j = 0; j < GlmCase.FEATURES.size(); j++) {
            assertThat(direction[j])
                    .as("weight %d", j)
                    .isCloseTo(expectedDirection[j], withinPercentage(DIRECTION_PERCENT));
        }

        IndexModel model = glm.estimator().withLinear(GlmCase.ALL_BUT_FIRST).fit(samples);
        Term linear =
                model.terms().stream().filter(Term::isLinearPart).findFirst().orElseThrow();
        double[] expectedSlopes = Reference.expected(glm.key("slopeErrors." + kind));
        for (int j = 1; j < GlmCase.FEATURES.size(); j++) {
            assertThat(Math.abs(Reference.slope(linear))
                            * linear.standardErrors().orElseThrow()[j])
                    .as("slope %d", j)
                    .isCloseTo(expectedSlopes[j], withinPercentage(SLOPE_PERCENT));
        }
    }
}
