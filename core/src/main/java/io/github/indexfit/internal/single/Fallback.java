package io.github.indexfit.internal.single;

import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Baselines;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.solve.Evaluation;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.FreeParameters;
import io.github.indexfit.internal.solve.GaussNewton;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Keeps the loss within a constant factor of the published estimator's, which is how its guarantee carries over. */
record Fallback(Problem problem, TermSearch terms) {
    static final String WARNING = "The refined fit had more than twice the loss of the published estimator's "
            + "direction, so that direction is returned as it is, without standard errors. Try another --seed.";

    private static final double FACTOR = 2;
    /** The share of rows, those that fit best, on which a robust fit is judged. */
    private static final double KEPT = 0.75;

    private static final int ENOUGH_ROWS = 4000;

    /** Fits a link along a direction, and leaves the direction alone. */
    GaussNewton solver() {
        return terms.refiner().solver().withFreedom(FreeParameters.CURVES).until(20, 1);
    }

    /** The published direction with its link, if the chosen fit is more than twice as bad; else null. */
    @Nullable
    Fit replacement(Fit chosen, Fit base, Candidate published) {
        Sample some = problem.all().first(ENOUGH_ROWS);
        Fit start = terms.refiner().place(some, terms.joined(some, base, published.fit()));
        Fit safe = solver().until(3, 1).solve(some, start);
        double limit = FACTOR * loss(some, safe) + 1e-12 * some.size();
        return Double.isFinite(limit) && !(loss(some, chosen) <= limit) ? solver().solve(problem.all(), safe) : null;
    }

    private static double loss(Sample sample, Fit fit) {
        if (!fit.loss().robust()) {
            return Evaluation.of(sample, fit.model(), fit.loss()).total();
        }
        double[] squares = Baselines.residuals(sample, fit.model(), fit.loss());
        Arrays.setAll(squares, i -> squares[i] * squares[i]);
        return Arrays.stream(Statistics.sorted(squares), 0, (int) (KEPT * squares.length))
                .sum();
    }
}
