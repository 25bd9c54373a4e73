package io.github.indexfit.internal.single;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Refiner;
import io.github.indexfit.internal.search.Scale;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.FreeParameters;
import io.github.indexfit.internal.solve.GaussNewton;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import java.util.function.DoublePredicate;

/**
 * With few rows for each parameter, a row can hold itself on the wrong branch of the link, which makes a shallow local
 * optimum. It happens near the link's turns and where it is steepest. Solving once without those rows lets them go.
 */
final class Release {
    private static final double FEW_ROWS_PER_PARAMETER = 5;
    /** A row is near a turn within this many deviations of the index. Rounds take each margin, then the steep rows. */
    private static final double[] MARGINS = {0.12, 0.28};

    private static final int KINDS = MARGINS.length + 1;
    /** The share of rows that are not among the steepest. */
    private static final double GENTLE = 0.94;

    private static final int MOST_ROUNDS = 15;
    private static final double EXACT = 1e-14;

    private Release() {}

    /** The fit, or a better one nearby. Its last term is the index. */
    static Fit of(Sample sample, Fit start, Refiner refiner) {
        Fit best = start;
        GaussNewton light = refiner.solver().withDamping(1e-6);
        boolean few = sample.size() < FEW_ROWS_PER_PARAMETER * start.effectiveParameters();
        int failures = 0;
        for (int round = 0; few && round < MOST_ROUNDS && failures < KINDS; round++) {
            IndexTerm term = best.term(best.terms().size() - 1);
            Sample rest = keeping(sample, term, safe(term, sample.index(term), round % KINDS));
            failures++;
            if (best.total() > EXACT * sample.size()
                    && rest.size() < sample.size()
                    && rest.size() > 1.1 * best.effectiveParameters()) {
                Fit freed = refiner.place(sample, light.until(6, 1).solve(rest, best));
                Fit next = light.solve(
                        sample,
                        light.withFreedom(FreeParameters.CURVES).until(3, 1).solve(sample, freed));
                if (Scale.gain(sample, best, next)
                        > 4 + 2 * (next.effectiveParameters() - best.effectiveParameters())) {
                    best = next;
                    failures = 0;
                }
            }
        }
        return best;
    }

    /** Tells the values of the index that one kind of round keeps. */
    private static DoublePredicate safe(IndexTerm term, double[] z, int kind) {
        if (kind < MARGINS.length) {
            double margin = MARGINS[kind] * Statistics.deviation(z);
            return at -> slope(term, at - margin) * slope(term, at + margin) >= 0;
        }
        double[] steepness = new double[z.length];
        java.util.Arrays.setAll(steepness, i -> Math.abs(slope(term, z[i])));
        double limit = Statistics.quantile(Statistics.sorted(steepness), GENTLE);
        return at -> Math.abs(slope(term, at)) <= limit;
    }

    private static double slope(IndexTerm term, double z) {
        double[] slope = new double[1];
        term.curve().evaluate(new double[] {z}, 1, new double[1], slope);
        return slope[0];
    }

    private static Sample keeping(Sample sample, IndexTerm term, DoublePredicate safe) {
        return sample.mapped(sample.width(), block -> {
            double[] z = new double[block.rows()];
            Predictor.index(term, block.x(), 0, z.length, block.width(), z);
            int[] chosen = java.util.Arrays.stream(Dense.range(z.length))
                    .filter(i -> safe.test(z[i]))
                    .toArray();
            return block.select(chosen, chosen.length, block.firstRow());
        });
    }
}
