package io.github.indexfit.internal.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.internal.data.Workers;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CholeskyTest {
    @ParameterizedTest
    @ValueSource(ints = {15, 16, 17, 37, 96, 97, 411})
    void theSecondDifferenceMatrixHasItsKnownInverse(int n) {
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
                assertThat(inverse[(i - 1) * n + j - 1]).isCloseTo(expected, within(1e-13 * n * n));
            }
        }
    }

    @Test
    void repeatedUnknownsAreSetAsideInEveryPanel() {
        // min(a, b) + 1 is the covariance of a random walk, whose L is all ones. Every 50th step is skipped.
        int n = 301;
        double[] matrix = new double[n * n];
        Arrays.setAll(matrix, at -> Math.min(at / n, at % n) + 1 - Math.min(at / n, at % n) / 50);
        Cholesky factor = new Cholesky(matrix, n);
        double[] inverse = factor.inverse();
        for (int a = 0; a < n; a++) {
            boolean skipped = a > 0 && a % 50 == 0;
            assertThat(factor.lower()[(n - 1) * n + a]).isEqualTo(skipped ? 0 : 1);
            assertThat(inverse[a * n + a]).isEqualTo(skipped ? 0 : a == n - 2 ? 1 : 2);
        }
    }

    @Test
    void aRepeatedUnknownIsSetAside() {
        double[] matrix = {4, 4, 0, 4, 4, 0, 0, 0, 2};
        assertThat(new Cholesky(matrix, 3).solve(new double[] {8, 8, 6}))
                .containsExactly(new double[] {2, 0, 3}, within(1e-14));
    }

    @Test
    void threadsChangeNoBit() {
        int n = 333;
        double[] matrix = new double[n * n];
        Arrays.setAll(matrix, at -> Math.exp(-Math.abs(at / n - at % n) / 20.0));
        assertThat(new Cholesky(matrix, n, Workers.of(3)).lower()).containsExactly(new Cholesky(matrix, n).lower());
    }
}
