package io.github.indexfit.internal.search.move;

import io.github.indexfit.internal.search.Criterion;
import io.github.indexfit.internal.search.Move;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.search.Pruner;
import io.github.indexfit.internal.search.SearchContext;
import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.internal.search.network.Networks;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.Stepwise;
import io.github.indexfit.internal.spec.FitOptions;
import java.util.Arrays;
import java.util.List;

/** Closing moves that bring a model to the size that the user asked for. */
public final class Resizing {
    private Resizing() {}

    /** {@code --terms}: adds or removes one term at a time, each in the best of a few ways. */
    public static Move toTerms(Move grow, Move shrink) {
        return (present, open) -> {
            SearchContext context = open.withFixedTerms();
            int wanted = context.problem().options().terms();
            Fit fit = present;
            while (wanted > 0 && context.problem().size(fit) != wanted) {
                Move move = context.problem().size(fit) < wanted ? grow : shrink;
                List<Fit> next = context.raced(move.propose(fit, context));
                if (next.isEmpty()) {
                    break;
                }
                fit = context.simplified(next.get(0));
            }
            return List.of(fit);
        };
    }

    /** {@code --keep}: regrows and prunes the neurons to that many weights, and swaps weights while the loss falls. */
    public static List<Fit> toWeights(Fit present, SearchContext open) {
        FitOptions options = open.problem().options();
        if (options.keep() == 0 || open.problem().size(present) == 0) {
            return List.of();
        }
        SearchContext context = options.terms() > 0 ? open.withFixedTerms() : open;
        Fit best = resized(present, options.keep(), context);
        for (int swap = 0; swap < Threshold.STEPS.count(); swap++) {
            Fit swapped = resized(best, (int) Math.ceil((1 + Threshold.PRUNED_SHARE.get()) * options.keep()), context);
            if (!(Criterion.fall(context.rows(), best, swapped) > 1)) {
                break;
            }
            best = swapped;
        }
        return List.of(best);
    }

    /** Grows the neurons to {@code grown} weights, and prunes them to the number that is to be kept. */
    private static Fit resized(Fit fit, int grown, SearchContext context) {
        Problem problem = context.problem();
        boolean[][] mask = problem.options().mask();
        Stepwise.Allowed allowed = (term, feature) -> term != Networks.LINE
                && (mask == null || mask[term - 1][feature])
                && Arrays.binarySearch(problem.indexFeatures(), feature) >= 0;
        Fit wider = Stepwise.regrow(context.rows(), fit, Math.max(0, grown - Networks.neuronWeights(fit)), allowed);
        int keep = problem.options().keep();
        Pruner pruner = new Pruner(context, term -> Double.POSITIVE_INFINITY, allowed);
        return pruner.prune(context.solve(wider), pruned -> Networks.neuronWeights(pruned) - keep);
    }
}
