package io.github.indexfit.internal.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.Planted;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.Prior;
import io.github.indexfit.internal.term.Predictor;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RowSpaceTest {
    private final Sample rows = Searches.sample(1, 25, 60, 0.5, x -> 1 + x[0] - x[7] + 2 * x[59]);

    @Test
    void givesThePrimalRidgeSolution() {
        int[] features = IntStream.range(0, 60).filter(k -> k % 4 != 1).toArray();
        Fit start = Fit.start(new Predictor(0, List.of(Supports.flat(features))), new Prior(3, 0), Loss.squared());
        assertThat(RowSpace.suits(rows, start)).isTrue();
        // The penalty of one step is the precision times the starting loss over the spare rows, which are at least
        // half.
        double penalty = 3 * Planted.dot(rows.labels(), rows.labels()) / 12.5;
        Fit solved = RowSpace.solve(
                rows, start, new Refiner(Baselines.SOLVER.withDamping(1e-12).until(1, 0), 0));
        double[] expected = Searches.ridge(rows, penalty, features);
        assertThat(solved.last().support()).containsExactly(features);
        assertThat(solved.model().intercept()).isCloseTo(expected[0], within(1e-7));
        assertThat(solved.last().weights())
                .containsExactly(Arrays.copyOfRange(expected, 1, expected.length), within(1e-7));
    }

    @Test
    void leavesALinearPartUnshrunk() {
        Fit start = Fit.start(new Predictor(0, List.of(Supports.flat(59))), Prior.NONE, Loss.squared())
                .plus(Supports.flat(Dense.range(59)), new Prior(3, 0));
        Fit solved = RowSpace.solve(
                rows, start, new Refiner(Baselines.SOLVER.withDamping(1e-12).until(1, 0), 0));
        double[] residuals = Baselines.residuals(rows, solved.model(), Loss.squared());
        // At the optimum xₖ·r = λ wₖ, where λ is 0 for the linear part.
        double penalty = 3 * Planted.dot(rows.labels(), rows.labels()) / 12.5;
        assertThat(Planted.dot(rows.column(59), residuals)).isCloseTo(0, within(1e-6));
        for (int k = 0; k < 59; k++) {
            assertThat(Planted.dot(rows.column(k), residuals))
                    .isCloseTo(penalty * solved.last().weights()[k], within(1e-6));
        }
    }
}
