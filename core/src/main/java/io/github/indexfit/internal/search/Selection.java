package io.github.indexfit.internal.search;

import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.GaussNewton;
import io.github.indexfit.internal.solve.Stepwise;
import io.github.indexfit.internal.term.IndexTerm;
import java.util.Arrays;

/** Chooses the features of index terms by the extended BIC: prune, regrow, and repeat while that pays. */
public record Selection(Problem problem, GaussNewton solver) {
    private static final int MOST_ROUNDS = 60;
    private static final int LEAST_REGROWN = 6;

    public Fit run(Sample sample, Fit start) {
        double price = Stepwise.price(sample.size(), problem.indexFeatures().length);
        Fit best = prune(sample, solver.solve(sample, start), price);
        for (int round = 0; round < MOST_ROUNDS; round++) {
            int room = sample.size() / 3 - best.weightCount();
            int count = Math.max(1, Math.min(room, Math.max(LEAST_REGROWN, best.weightCount() / 2)));
            Fit grown = Stepwise.regrow(sample, best, count, this::selectable);
            if (grown.weightCount() == best.weightCount()) {
                break;
            }
            Fit next = prune(sample, solver.solve(sample, grown), price);
            double gain = best.loss().gain(Scale.total(sample, best, next), next.total(), sample.size());
            if (!(gain > price * (next.weightCount() - best.weightCount()) + 1)) {
                break;
            }
            best = next;
        }
        return best;
    }

    private boolean selectable(int term, int feature) {
        boolean linearPart = term == 0 && problem.linearFeatures().length > 0;
        return !linearPart && Arrays.binarySearch(problem.indexFeatures(), feature) >= 0;
    }

    private Fit prune(Sample sample, Fit start, double price) {
        Fit fit = start;
        while (true) {
            int most = Math.max(1, fit.weightCount() / 2);
            Fit pruned = Stepwise.prune(sample, fit, solver.freedom(), price, most, this::selectable);
            if (pruned.weightCount() == fit.weightCount()) {
                return fit;
            }
            for (int j = 0; j < pruned.terms().size(); j++) {
                IndexTerm term = pruned.term(j);
                if (term.support().length == 1 && term.weights()[0] == 0) {
                    pruned = pruned.withTerm(j, term.withWeights(new double[] {1}));
                }
            }
            fit = solver.solve(sample, pruned);
        }
    }
}
