package io.github.indexfit.internal.single;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.indexfit.Family;
import io.github.indexfit.Planted;
import io.github.indexfit.internal.data.TestRows;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.sample.Sampler;
import io.github.indexfit.internal.search.Baselines;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.Prior;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Line;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class FallbackTest {
    private final Planted planted = new Planted(1);
    private final double[] w = {0.6, 0.8, 0, 0, 0, 0};
    private final double[][] x = planted.rows(1500, 6);
    private final double[] y = planted.labels(x, w, z -> z * z - 1, 0.1);

    /** What the fall-back returns in place of a spline along this direction. */
    private Optional<Fit> replacementFor(double[] direction, Loss loss) {
        Sample sample = Sampler.draw(TestRows.of(x, y), x.length, Sampler.Size.USUAL, 0, Workers.of(1));
        Problem problem = Problem.of(sample, Dense.range(6), new int[0], loss, FitOptions.defaults());
        TermSearch terms = TermSearch.forOneIndex(problem);
        Fit base = Baselines.base(problem.train(), problem);
        Fallback fallback = new Fallback(problem, terms);
        IndexTerm term = terms.refiner().splined(sample, new IndexTerm(Dense.range(6), direction, new Line(0, 0)));
        Fit chosen = fallback.solver().solve(sample, base.plus(term, Prior.WEAK));
        Candidate published = terms.propose(problem.train(), base, DirectionSearch.Effort.FULL)
                .published();
        return Optional.ofNullable(fallback.replacement(chosen, base, published));
    }

    @Test
    void aFitInAWrongOptimumGivesWayToThePublishedEstimator() {
        Fit safe = replacementFor(new double[] {0, 0, 1, 0, 0, 0}, Loss.deviance(Family.GAUSSIAN))
                .orElseThrow();
        assertThat(Planted.overlap(safe.term(0).weights(), w)).isGreaterThan(0.99);
    }

    @Test
    void aGoodFitStays() {
        assertThat(replacementFor(w, Loss.deviance(Family.GAUSSIAN))).isEmpty();
    }

    @Test
    void aRobustFitIsJudgedWithoutTheOutliers() {
        for (int i = 0; i < 10; i++) {
            y[i] += 12;
        }
        // The outliers alone give a squared loss near 1, so they would hide a wrong fit from the plain comparison.
        assertThat(replacementFor(new double[] {0.6, 0.8, 0.35, 0, 0, 0}, Loss.robust(1)))
                .isPresent();
        assertThat(replacementFor(w, Loss.robust(1))).isEmpty();
    }
}
