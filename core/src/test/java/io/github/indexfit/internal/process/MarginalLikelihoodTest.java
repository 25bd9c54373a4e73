package io.github.indexfit.internal.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.internal.linalg.QuasiNewton;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MarginalLikelihoodTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void itsGradientMatchesCentralDifferences(int seed) {
        Random random = new Random(seed);
        MarginalLikelihood likelihood = new MarginalLikelihood(
                random.doubles(60).toArray(),
                new boolean[] {true, false, true},
                random.doubles(20).toArray(),
                random.doubles(20, 0.5, 2).toArray());
        double[] point = random.doubles(12, -1.5, 1).toArray();
        double[] gradient = new double[point.length];
        likelihood.at(point, gradient);
        for (int k = 0; k < point.length; k++) {
            double[] above = point.clone();
            double[] below = point.clone();
            above[k] += 1e-5;
            below[k] -= 1e-5;
            double[] unused = new double[point.length];
            assertThat(gradient[k])
                    .isCloseTo((likelihood.at(above, unused) - likelihood.at(below, unused)) / 2e-5, within(1e-5));
        }
    }

    @Test
    void aWarpIsALogarithmAlsoAsASpline() {
        Warp warp = new Warp(Math.log(5));
        double[] x = {1.9, 2, 3.3, 10, 11};
        double[] values = warp.transform(0, 2, 8).values(x);
        for (int i = 0; i < x.length; i++) {
            assertThat(values[i]).isCloseTo(Math.log(x[i] / 2) / Math.log(5), within(1e-6));
        }
    }

    @Test
    void theOptimiserFindsTheEndOfRosenbrocksValley() {
        QuasiNewton.Minimum minimum = QuasiNewton.minimise(
                (p, gradient) -> {
                    double gap = p[1] - p[0] * p[0];
                    gradient[0] = -400 * gap * p[0] - 2 * (1 - p[0]);
                    gradient[1] = 200 * gap;
                    return 100 * gap * gap + (1 - p[0]) * (1 - p[0]);
                },
                new double[] {-1.2, 1},
                200,
                1e-12);
        assertThat(minimum.point()).containsExactly(new double[] {1, 1}, within(1e-5));
    }
}
