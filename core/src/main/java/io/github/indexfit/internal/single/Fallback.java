package io.github.indexfit.internal.single;

import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.optimize.Evaluation;
import io.github.indexfit.internal.optimize.Fit;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Baselines;

/** Keeps the loss within a constant factor of the published estimator's, which is how its guarantee carries over. */
final class Fallback {
    private static final double FACTOR = 2;
    /** The share of rows, those that fit best, on which a robust fit is judged. */
    private static final double KEPT = 0.75;

    private Fallback() {}

    /** Whether the chosen fit is more than twice as bad as the published one, and must give way to it. */
    static boolean applies(Sample sample, Fit chosen, Fit published) {
        return !(loss(sample, chosen) <= FACTOR * loss(sample, published) + 1e-12 * sample.size())
                && Double.isFinite(loss(sample, published));
    }

    private static double loss(Sample sample, Fit fit) {
        if (!fit.loss().robust()) {
            return Evaluation.of(sample, fit.model(), fit.loss()).total();
        }
        double[] squares = Baselines.residuals(sample, fit.model(), fit.loss());
        java.util.Arrays.setAll(squares, i -> squares[i] * squares[i]);
        double[] sorted = Statistics.sorted(squares);
        double sum = 0;
        for (int i = 0; i < KEPT * sorted.length; i++) {
            sum += sorted[i];
        }
        return sum;
    }
}
