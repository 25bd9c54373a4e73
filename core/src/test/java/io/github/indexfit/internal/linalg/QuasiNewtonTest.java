package io.github.indexfit.internal.linalg;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class QuasiNewtonTest {
    /** The least value is 0. The stiff coordinates start almost at theirs, so the first steps are short and gain little. */
    @Test
    void aSearchGoesOnAlongAValleyWithSteepWalls() {
        double[] curvatures = {1, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
        double[] start = IntStream.range(0, curvatures.length)
                .mapToDouble(k -> k == 0 ? 3 : 0.05 / Math.sqrt(curvatures[k]))
                .toArray();
        QuasiNewton.Objective valley = (point, gradient) -> {
            for (int k = 0; k < point.length; k++) {
                gradient[k] = curvatures[k] * point[k];
            }
            return Dense.dot(point, gradient) / 2;
        };
        assertThat(QuasiNewton.minimise(valley, start, 100, 0.02).value()).isLessThan(0.02);
    }
}
