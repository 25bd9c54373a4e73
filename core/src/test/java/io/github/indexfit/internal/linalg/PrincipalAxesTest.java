package io.github.indexfit.internal.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PrincipalAxesTest {
    /** Row i is ± size · a unit axis, so the mean outer product is diagonal. The widths lie on both sides of the iteration's. */
    @ParameterizedTest
    @ValueSource(ints = {4, 60})
    void findsPlantedAxesEvenWhenTheRankIsLow(int width) {
        double[] matrix = new double[4 * width];
        matrix[2] = 6;
        matrix[width + 2] = -6;
        matrix[2 * width] = 2;
        matrix[3 * width] = -2;
        PrincipalAxes axes = PrincipalAxes.of(matrix, width, 3);
        assertThat(axes.values()).containsExactly(new double[] {18, 2, 0}, within(1e-10));
        assertThat(axes.trace()).isCloseTo(20, within(1e-10));
        assertThat(axes.vectors()[0][2]).isCloseTo(1, within(1e-10));
        assertThat(axes.vectors()[1][0]).isCloseTo(1, within(1e-10));
    }
}
