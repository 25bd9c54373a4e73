package io.github.indexfit.internal.phase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.propagation.DenseMap;
import io.github.indexfit.internal.propagation.Gram;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OperatorsTest {
    /** The ridge regression is checked by its normal equations, and the trace by solving for each unit vector. */
    @ParameterizedTest
    @CsvSource({"1, 1, 3", "2, 1, 3", "1, 9, 4", "2, 9, 4", "1, 75, 90", "2, 75, 90"})
    void theGramMatrixIsInvertedUnderARidge(int parts, int d, int n) {
        SplittableRandom random = new SplittableRandom(d);
        DenseMap map = new DenseMap(Dense.gaussian(n * d * parts, random), n, d, parts);
        Gram gram = map.gram();
        double[] b = Dense.gaussian(d * parts, random);
        double[] x = gram.solve(0.3, b, new double[b.length]);
        double[] back = map.adjointTimes(map.times(x));
        Arrays.setAll(back, k -> back[k] + 0.3 * x[k]);
        assertThat(back).containsExactly(b, within(1e-10));
        double trace = 0;
        for (int k = 0; k < b.length; k += parts) {
            double[] unit = new double[b.length];
            unit[k] = 1;
            trace += gram.solve(0.3, unit, unit)[k];
        }
        assertThat(gram.inverseTrace(0.3)).isCloseTo(trace, within(1e-9));
    }

    @Test
    void aComplexProductHasItsKnownValue() {
        // (1 + 2i)(3 − i) + i(2 + 2i) = 3 + 7i, and the adjoint takes i to (2 + i, 1).
        DenseMap map = new DenseMap(new double[] {1, 2, 0, 1}, 1, 2, 2);
        assertThat(map.times(new double[] {3, -1, 2, 2})).containsExactly(3, 7);
        assertThat(map.adjointTimes(new double[] {0, 1})).containsExactly(new double[] {2, 1, 1, 0}, within(0.0));
    }

    /** I₁/I₀ is the mean cosine of a von Mises angle. */
    @ParameterizedTest
    @ValueSource(doubles = {0, 0.003, 0.7, 5.01, 31.99, 32, 400})
    void theBesselRatioIsItsIntegral(double kappa) {
        double mass = 0;
        double doubt = 0;
        for (int k = 0; k < 1000; k++) {
            double gap = 1 - Math.cos(2 * Math.PI * k / 1000);
            mass += Math.exp(-kappa * gap);
            doubt += gap * Math.exp(-kappa * gap);
        }
        assertThat(MagnitudeChannel.doubt(kappa, 2) / (doubt / mass)).isCloseTo(1, within(2e-5));
    }
}
