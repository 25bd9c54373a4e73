package io.github.indexfit.internal.single;

import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.model.Ridge;
import io.github.indexfit.internal.model.RidgeSum;
import io.github.indexfit.internal.optimize.Fit;
import io.github.indexfit.internal.optimize.GaussNewton;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Scale;

/**
 * With few rows for each parameter, a row near a turn of the link can hold itself on the wrong side, which makes a
 * shallow local optimum. Solving once without the rows near turns lets them go.
 */
final class Turns {
    private static final double FEW_ROWS_PER_PARAMETER = 2.5;
    /** A row is near a turn within this many deviations of the index. Rounds take each margin in turn. */
    private static final double[] MARGINS = {0.12, 0.28};

    private static final int MOST_ROUNDS = 12;
    private static final double EXACT = 1e-14;

    private Turns() {}

    /** The fit, or a better one nearby. Its last term is the index. */
    static Fit released(Sample sample, Fit start, GaussNewton solver) {
        Fit best = start;
        boolean few = sample.size() < FEW_ROWS_PER_PARAMETER * start.freedom();
        int failures = 0;
        for (int round = 0; few && round < MOST_ROUNDS && failures < MARGINS.length; round++) {
            Sample away = awayFromTurns(sample, best.term(best.terms().size() - 1), MARGINS[round % MARGINS.length]);
            if (best.total() < EXACT * sample.size()
                    || away.size() == sample.size()
                    || away.size() < 1.1 * best.freedom()) {
                break;
            }
            GaussNewton light = solver.withDamping(1e-6);
            Fit next = light.solve(sample, light.withTuning(false).until(3, 1).solve(away, best));
            failures = Scale.gain(sample, best, next) > 4 ? 0 : failures + 1;
            best = failures == 0 ? next : best;
        }
        return best;
    }

    private static Sample awayFromTurns(Sample sample, Ridge term, double deviations) {
        double margin = deviations * Statistics.deviation(sample.index(term));
        return sample.mapped(sample.width(), block -> {
            double[] z = new double[block.rows()];
            RidgeSum.index(term, block.x(), 0, z.length, block.width(), z);
            int[] chosen = new int[z.length];
            int count = 0;
            double[] slopes = new double[2];
            for (int i = 0; i < z.length; i++) {
                term.curve().evaluate(new double[] {z[i] - margin, z[i] + margin}, 2, new double[2], slopes);
                if (slopes[0] * slopes[1] >= 0) {
                    chosen[count++] = i;
                }
            }
            return block.select(chosen, count, block.firstRow());
        });
    }
}
