package io.github.indexfit.internal.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class ConjugateGradientsTest {
    private static final double[] MATRIX = {4, 1, 0, 1, 3, 1, 0, 1, 2};
    /** The matrix times (1, −2, 3). */
    private static final double[] RIGHT = {2, -2, 4};

    private static ConjugateGradients solver(int most) {
        return new ConjugateGradients(v -> Dense.times(MATRIX, v), double[]::clone, most);
    }

    @Test
    void asManyIterationsAsUnknownsAreExact() {
        assertThat(solver(3).solve(RIGHT, gain -> 0)).containsExactly(new double[] {1, -2, 3}, within(1e-12));
    }

    @Test
    void oneIterationIsSteepestDescent() {
        // bᵀb = 24 and bᵀAb = 36.
        assertThat(solver(1).solve(RIGHT, gain -> 0)).containsExactly(Dense.scaled(RIGHT, 24 / 36.0), within(1e-12));
    }

    @Test
    void zerosGiveZeros() {
        assertThat(solver(3).solve(new double[3], gain -> 0)).containsOnly(0);
    }
}
