package io.github.indexfit.internal.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class CholeskyTest {
    @Test
    void theSecondDifferenceMatrixHasItsKnownInverse() {
        int n = 37;
        double[] matrix = new double[n * n];
        for (int i = 0; i < n; i++) {
            matrix[i * n + i] = 2;
            if (i + 1 < n) {
                matrix[i * n + i + 1] = -1;
            }
        }
        double[] inverse = new Cholesky(matrix, n).inverse();
        for (int i = 1; i <= n; i++) {
            for (int j = 1; j <= n; j++) {
                // The Green's function of a string fixed at both ends.
                double expected = Math.min(i, j) * (n + 1.0 - Math.max(i, j)) / (n + 1);
                assertThat(inverse[(i - 1) * n + j - 1]).isCloseTo(expected, within(1e-11));
            }
        }
    }

    @Test
    void aRepeatedUnknownIsSetAside() {
        double[] matrix = {4, 4, 0, 4, 4, 0, 0, 0, 2};
        assertThat(new Cholesky(matrix, 3).solve(new double[] {8, 8, 6}))
                .containsExactly(new double[] {2, 0, 3}, within(1e-14));
    }
}
