package io.github.indexfit.lab.internal.baseline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.lab.internal.simulate.Noise;
import io.github.indexfit.lab.internal.simulate.Scenario;
import io.github.indexfit.lab.internal.simulate.SimulatedRows;
import io.github.indexfit.lab.internal.simulate.StandardLink;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class MethodTest {
    private static BaselineProblem trial(String link, int d, int rows) {
        return BaselineProblem.of(
                new SimulatedRows(Scenario.single(StandardLink.of(link), d, Noise.GAUSSIAN, 0.1)
                        .plant(1)),
                rows,
                1);
    }

    @ParameterizedTest
    @EnumSource(Method.class)
    void everyMethodFindsAnEasyIndexWithItsSign(Method method) {
        BaselineProblem trial = trial("3-2*relu(z)", 6, 4000);
        assertThat(Dense.dot(method.direction(trial), trial.hint())).isBetween(0.97, 1 + 1e-12);
    }

    /** The means of slices cannot see an even link. */
    @ParameterizedTest
    @CsvSource({
        "SIR,abs,false",
        "SAVE,abs,true",
        "PHD,cos,true",
        "SGD,he2,true",
        "SMOOTHED_SGD,he3,true",
        "PARTIAL_TRACE,bump,true",
        "PAPER_RESIDUAL,he3,true"
    })
    void methodsSucceedAndFailWhereTheorySays(Method method, String link, boolean found) {
        BaselineProblem trial = trial(link, 16, 8000);
        assertEquals(found, trial.overlap(method.direction(trial)) > 0.95);
    }

    @Test
    void theSmoothedSlopeMatchesItsClosedFormAtDegreeFour() {
        // With ξ uniform on the sphere of the d − 1 other axes, E (ξ·x)² = r²/(d − 1) and E (ξ·x)⁴ = 3r⁴/(d² − 1).
        int d = 16;
        double radius = 14;
        DoubleUnaryOperator smoothed = z -> {
            double across = radius - z * z;
            double second = (z * z + 4 * across / (d - 1)) / 5;
            double fourth = (Math.pow(z, 4) + 24 * z * z * across / (d - 1) + 48 * across * across / (d * d - 1)) / 25;
            return (fourth - 6 * second + 3) / Math.sqrt(24);
        };
        double slope = (smoothed.applyAsDouble(0.7 + 1e-6) - smoothed.applyAsDouble(0.7 - 1e-6)) / 2e-6;
        assertEquals(slope, new OnlineSgd(trial("he4", d, 10)).smoothedSlope(0.7, radius), 1e-7);
    }
}
