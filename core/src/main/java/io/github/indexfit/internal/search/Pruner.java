package io.github.indexfit.internal.search;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.FreeParameters;
import io.github.indexfit.internal.solve.Stepwise;
import io.github.indexfit.internal.term.IndexTerm;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * Alternates optimal brain surgeon with a few solver steps, until every removable weight pays its term's price.
 *
 * @param price the χ² that a weight of each term must be worth
 */
public record Pruner(SearchContext context, IntToDoubleFunction price, Stepwise.Allowed removable) {
    public static Pruner at(SearchContext context, double price) {
        return new Pruner(context, term -> price, context.problem()::selectable);
    }

    public Fit prune(Fit solved) {
        return prune(solved, Fit::weightCount);
    }

    /** Each round removes no more than the {@code surplus} of the model that it starts from. */
    public Fit prune(Fit solved, ToIntFunction<Fit> surplus) {
        List<Fit> rounds = rounds(solved, surplus);
        return rounds.get(rounds.size() - 1);
    }

    /** The solved model, and what each round leaves of it. */
    List<Fit> rounds(Fit solved, ToIntFunction<Fit> surplus) {
        List<Fit> rounds = new ArrayList<>(List.of(solved));
        Fit fit = solved;
        for (int most = Integer.MAX_VALUE; most > 0 && Double.isFinite(fit.total()); ) {
            Fit cut = cut(fit, Math.min(most, surplus.applyAsInt(fit)));
            int removed = fit.weightCount() - cut.weightCount();
            Fit next = removed == 0 ? fit : context.solve(context.tidy(cut), Threshold.FIRST_STEPS.count());
            // The quadratic model can be far wrong, as for a neuron that is nearly flat. Then fewer weights are tried.
            double promised = removed
                    * IntStream.range(0, fit.terms().size())
                            .mapToDouble(price)
                            .max()
                            .orElse(0);
            if (next.weightCount() < fit.weightCount()
                    && Criterion.fall(context.rows(), next, fit)
                            <= Threshold.RUNAWAY.get() * promised + Threshold.CLOSE.get()) {
                fit = next;
                rounds.add(fit);
                most = Integer.MAX_VALUE;
            } else {
                most = removed / 2;
            }
        }
        return rounds;
    }

    /** One round, of no more weights than the quadratic model can answer for. The result is still to be solved. */
    public Fit cut(Fit fit, int surplus) {
        double[] prices =
                IntStream.range(0, fit.terms().size()).mapToDouble(price).toArray();
        int first = context.fixedTerms() ? context.problem().firstTerm() : prices.length;
        int[] spared = new int[prices.length];
        Arrays.setAll(spared, j -> j >= first ? heaviest(fit.term(j)) : -1);
        int most = Math.min(surplus, (int) Math.ceil(Threshold.PRUNED_SHARE.get() * fit.weightCount()));
        Stepwise.Allowed allowed = (term, feature) -> feature != spared[term] && removable.test(term, feature);
        return Stepwise.prune(context.rows(), fit, FreeParameters.ALL, prices, most, allowed);
    }

    private static int heaviest(IndexTerm term) {
        double[] sizes = Arrays.stream(term.weights()).map(Math::abs).toArray();
        return sizes.length == 0 ? -1 : term.support()[Dense.largest(sizes, 1)[0]];
    }

    /** The number of a solved model's weights that are worth little more than their price. */
    public static int narrowlyKept(Fit fit, SearchContext context) {
        double[][] worths = Stepwise.worths(context.rows(), fit, FreeParameters.ALL);
        double narrow = Threshold.NARROW.get() * context.weightPrice();
        return (int) Arrays.stream(worths)
                .flatMapToDouble(Arrays::stream)
                .filter(worth -> worth < narrow)
                .count();
    }
}
