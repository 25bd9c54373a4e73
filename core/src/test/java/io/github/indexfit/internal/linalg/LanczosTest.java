package io.github.indexfit.internal.linalg;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class LanczosTest {
    private static final int N = 20;

    /** The second-difference matrix less 3 I has the eigenvalues −1 − 2 cos(πj / (N + 1)), with sine vectors. */
    private static double eigenvalue(int j) {
        return -1 - 2 * Math.cos(Math.PI * j / (N + 1));
    }

    private static double[] apply(double[] v) {
        double[] image = new double[N];
        Arrays.setAll(image, i -> -v[i] - (i > 0 ? v[i - 1] : 0) - (i + 1 < N ? v[i + 1] : 0));
        return image;
    }

    @Test
    void eigenpairsComeFromTheUpperTriangleAscending() {
        double[] matrix = new double[N * N];
        for (int i = 0; i < N; i++) {
            Arrays.fill(matrix, i * N, i * N + i, Double.NaN);
            Arrays.fill(matrix, i * N + i, i * N + Math.min(N, i + 2), -1);
        }
        SymmetricEigen eigen = SymmetricEigen.of(matrix, N);
        for (int i = 0; i < N; i++) {
            assertEquals(eigenvalue(i + 1), eigen.values()[i], 1e-12);
            assertEquals(Math.sin(Math.PI * (i + 1) / (N + 1)) * Math.sqrt(2.0 / (N + 1)), eigen.vector(0)[i], 1e-10);
        }
        assertArrayEquals(new double[2], SymmetricEigen.of(new double[4], 2).values());
    }

    @Test
    void findsBothEndsAndTheLargestMagnitude() {
        double[] start = new double[N];
        start[0] = 3;
        Lanczos.Extremes ends = Lanczos.extremes(LanczosTest::apply, start, 100);
        assertEquals(eigenvalue(1), ends.lowest().value(), 1e-9);
        assertEquals(eigenvalue(N), ends.highest().value(), 1e-9);
        double[] top = ends.highest().vector();
        assertArrayEquals(Arrays.stream(top).map(x -> x * eigenvalue(N)).toArray(), apply(top), 1e-6);
        assertEquals(
                eigenvalue(1),
                Lanczos.dominant(LanczosTest::apply, start, 100, 1e-9).value(),
                1e-9);
    }

    @Test
    void theZeroOperatorGivesTheStartBack() {
        Lanczos.Extremes ends = Lanczos.extremes(v -> new double[2], new double[] {3, 4}, 5);
        assertArrayEquals(new double[] {0.6, 0.8}, ends.highest().vector(), 1e-15);
    }
}
