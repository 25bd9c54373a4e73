package io.github.indexfit.internal.feature;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.Planted;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.RowBuffer;
import io.github.indexfit.internal.linalg.Dense;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Products with centred sparse rows, against sums over the matrix that they stand for. */
class SparseFeaturesTest {
    private static final int ROWS = 40;
    private static final int WIDTH = 200;

    private final Planted planted = new Planted(1);
    private final double[][] matrix = new double[ROWS][WIDTH];
    private final Block sparse;

    SparseFeaturesTest() {
        double[] shift = planted.direction(WIDTH);
        RowBuffer buffer = RowBuffer.of(WIDTH, true, ROWS, 0);
        for (double[] row : matrix) {
            for (int k = 0; k < WIDTH; k++) {
                double value = planted.uniform() < 0.05 ? planted.normal() : 0;
                buffer.put(k, value);
                row[k] = value - shift[k];
            }
            buffer.endRow();
        }
        sparse = buffer.fill(Block.of(0, ROWS, 0, new double[0], new double[ROWS]))
                .lessShift(shift);
    }

    @Test
    void projectionsAndJacobiansTakeAnySupport() {
        int[] scattered =
                IntStream.range(0, WIDTH).filter(k -> k < 100 || k % 3 == 0).toArray();
        for (int[] support : List.of(Dense.range(WIDTH), scattered, new int[] {7, 8, 9})) {
            double[] weights = planted.direction(support.length);
            double[] factors = planted.direction(ROWS - 5);
            double[] z = new double[ROWS - 5];
            double[] jacobian = new double[z.length * support.length];
            Features.of(sparse).project(support, weights, 5, z.length, z);
            Features.of(sparse).jacobian(support, 5, z.length, factors, jacobian, support.length, 0);
            for (int i = 0; i < z.length; i++) {
                double[] whole = matrix[5 + i];
                double[] row = Arrays.stream(support).mapToDouble(k -> whole[k]).toArray();
                assertThat(z[i]).isCloseTo(Planted.dot(row, weights), within(1e-12));
                assertThat(Arrays.copyOfRange(jacobian, i * row.length, (i + 1) * row.length))
                        .containsExactly(Dense.scaled(row, factors[i]), within(1e-12));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7})
    void sumsOverRowsMatchInBothStorages(int vectors) {
        double[][] factors = planted.rows(vectors, ROWS - 5);
        double[] expected = new double[2 * vectors * WIDTH];
        for (int at = 0; at < vectors * WIDTH; at++) {
            for (int i = 5; i < ROWS; i++) {
                expected[at] += factors[at / WIDTH][i - 5] * matrix[i][at % WIDTH];
                expected[vectors * WIDTH + at] += factors[at / WIDTH][i - 5] * Math.pow(matrix[i][at % WIDTH], 2);
            }
        }
        for (Block block : List.of(sparse, sparse.dense())) {
            double[] sums = new double[expected.length];
            Features.of(block).addGradient(5, ROWS - 5, factors, sums, 0);
            Features.of(block).addSquares(5, ROWS - 5, factors, sums, vectors * WIDTH);
            assertThat(sums).containsExactly(expected, within(1e-12));
            assertThat(block.squaredLengths())
                    .containsExactly(Planted.each(matrix, row -> Planted.dot(row, row)), within(1e-12));
        }
    }

    @Test
    void aDenseRowWithoutAFactorMayHoldAnything() {
        double[] sums = new double[2];
        Features.dense(new double[] {1, 2, Double.NaN, 0, 3, 4}, 2)
                .addGradient(0, 3, new double[][] {{1, 0, 10}}, sums, 0);
        assertThat(sums).containsExactly(31, 42);
    }
}
