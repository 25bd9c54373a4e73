package io.github.indexfit.internal.search.start;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.indexfit.Planted;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Searches;
import io.github.indexfit.internal.search.Stage;
import io.github.indexfit.internal.solve.Fit;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class DirectionSearchTest {
    /** Cauchy's loss, under which the race runs, prefers feature 0; squared error prefers the rare jump in feature 1. */
    private final Sample rows = Searches.sample(1, 1500, 4, 0.05, x -> x[0] + 30 * Math.max(0, x[1] - 1.7));

    /** The feature along which each finalist mostly lies, when the starts are feature 0 and one other. */
    private List<Integer> finalists(int other, boolean published) {
        StartGenerator starts = residuals -> List.of(
                Start.of("first", residuals.whitening.along(rows.column(0))),
                new Start("other", Dense.unit(residuals.whitening.along(rows.column(other))), published));
        DirectionSearch search = new DirectionSearch(List.of(starts), List.of(residuals -> List.of()), null);
        return search.run(rows, Dense.range(4), Loss.squared(), Stage.WHOLE, 1).finalists().stream()
                .map(fit -> Dense.largest(
                        Arrays.stream(fit.last().weights()).map(Math::abs).toArray(), 1)[0])
                .toList();
    }

    @Test
    void thePublishedDirectionIsAFinalistIfItsLossIsBelowTheWinners() {
        assertThat(finalists(1, false)).containsOnly(0);
        assertThat(finalists(1, true)).startsWith(0).endsWith(1);
    }

    @Test
    void aPublishedDirectionWithAHigherLossIsNot() {
        Sample plain = Searches.sample(2, 500, 4, 0.1, x -> x[0]);
        StartGenerator starts = residuals -> List.of(
                Start.of("first", residuals.whitening.along(plain.column(0))),
                new Start("published", Dense.unit(residuals.whitening.along(plain.column(2))), true));
        List<Fit> finalists = new DirectionSearch(List.of(starts), List.of(), null)
                .run(plain, Dense.range(4), Loss.squared(), Stage.WHOLE, 1)
                .finalists();
        assertThat(finalists).hasSize(1);
        assertThat(Planted.overlap(finalists.get(0).last().weights(), new double[] {1, 0, 0, 0}))
                .isGreaterThan(0.99);
    }
}
