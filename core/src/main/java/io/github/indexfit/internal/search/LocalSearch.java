package io.github.indexfit.internal.search;

import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.term.IndexTerm;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Tries moves in turn, and takes each that the criterion accepts, until none is accepted. Moves that make no real
 * progress draw on a budget of operations, which ends a long series of slight gains.
 */
public final class LocalSearch {
    private final SearchContext context;
    private Fit best;
    private double left = Threshold.MOVE_BUDGET.get();

    private LocalSearch(Fit start, SearchContext context) {
        this.context = context;
        best = start;
    }

    /** Needs a solved and simplified start. */
    public static Fit improve(Fit start, List<Move> moves, SearchContext context) {
        LocalSearch search = new LocalSearch(start, context);
        for (int attempt = 0, turn = 0, failures = 0; failures < moves.size() && search.left > 0; attempt++) {
            Move move = moves.get(turn % moves.size());
            boolean taken = search.attempt(move, search.best, attempt, move.looksAhead());
            failures = taken ? 0 : failures + 1;
            turn += taken ? 0 : 1;
        }
        return search.best;
    }

    private boolean attempt(Move move, Fit from, int number, boolean looksAhead) {
        List<Fit> raced = context.raced(move.propose(from, context.reseeded(number)));
        if (raced.isEmpty()) {
            return false;
        }
        Fit next = raced.get(0);
        double cost = context.stepCost(next.weightCount() + next.terms().size());
        if (mayPay(next)) {
            next = context.simplified(next);
            context.log().add(next);
            double before = context.unexplained(best);
            double won = before - context.unexplained(next);
            int added = next.terms().size() - best.terms().size();
            double gain = context.criterion().gain(best, next);
            double negligible = negligible(before, next);
            if (added > 0 ? gain > Threshold.LEAST_GAIN.get() && won > added * negligible : gain > 1) {
                left -= won < Math.max(negligible, Threshold.PROGRESS.get() * before) ? cost : 0;
                best = next;
                return true;
            }
        }
        left -= cost;
        boolean affordable = context.stage() == Stage.OUTER && cost <= Threshold.CHEAP_STEP.get();
        return looksAhead && affordable && attempt(move, next, number, false);
    }

    /**
     * The share of a constant's loss that a further term must win. Near an exact fit it falls with the loss that is left, unless
     * two terms share a direction: the second would only mend the first one's spline.
     */
    private double negligible(double unexplained, Fit next) {
        double relative = Threshold.SHARE_OF_REST.get() * unexplained;
        return relative < Threshold.NEGLIGIBLE.get() && !repeatsDirection(next) ? relative : Threshold.NEGLIGIBLE.get();
    }

    private boolean repeatsDirection(Fit fit) {
        List<IndexTerm> terms =
                fit.terms().stream().filter(term -> term.curve().hasKnots()).toList();
        return IntStream.range(0, terms.size())
                .anyMatch(j -> terms.subList(0, j).stream()
                        .anyMatch(earlier -> context.rows().overlap(earlier, terms.get(j)) > Threshold.SAME.get()));
    }

    /** Pruning only raises the loss, and seldom saves more weights than there are features in use. */
    private boolean mayPay(Fit solved) {
        double saved = Math.max(0, best.effectiveParameters() - solved.effectiveParameters());
        double hope = context.weightPrice() * (saved + Supports.union(best, 0).length);
        return !context.modelClass().selects() || Criterion.fall(context.rows(), best, solved) + hope > 0;
    }
}
