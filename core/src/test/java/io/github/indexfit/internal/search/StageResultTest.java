package io.github.indexfit.internal.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.Prior;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class StageResultTest {
    private static final Prior SLIGHT = new Prior(0.01, 0);

    /** Polishes a line that is close to least squares, in a class that learns its priors. */
    private static Fit polished(Sample rows) {
        Fit line = Searches.line(rows, Dense.range(rows.width()));
        Fit start = Baselines.SOLVER.solve(rows, Fit.start(line.model(), SLIGHT, line.loss()));
        ModelClass learning = ModelClass.of(new Refiner(Baselines.SOLVER.withTuning(true), 0), false, Searches.NO_MOVE);
        SearchContext context = Searches.context(Searches.problem(rows, Searches.MULTI), learning);
        return new StageResult(context, List.of(start)).polished(rows);
    }

    @Test
    void priorsWhoseLearningRunsAwayStayFixed() {
        // Learning would shrink these weights to nothing, and so multiply the loss by about n / (n − d) = 4.
        Sample rows = Searches.sample(1, 120, 90, 1, x -> 0);
        Fit fit = polished(rows);
        assertThat(fit.priors()).containsExactly(SLIGHT);
        assertThat(fit.total()).isCloseTo(Searches.leastSquares(rows, Dense.range(90)), withinPercentage(1));
    }

    @Test
    void otherPriorsAreLearned() {
        // Weights of size 0.5 have the precision 1 / 0.5².
        Fit fit = polished(
                Searches.sample(2, 400, 10, 0.5, x -> 0.5 * Arrays.stream(x).sum()));
        assertThat(fit.priors().get(0).weights()).isCloseTo(4, within(0.5));
    }
}
