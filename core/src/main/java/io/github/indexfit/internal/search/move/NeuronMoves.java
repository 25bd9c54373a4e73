package io.github.indexfit.internal.search.move;

import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Screening;
import io.github.indexfit.internal.search.SearchContext;
import io.github.indexfit.internal.search.Supports;
import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.internal.search.network.Activation;
import io.github.indexfit.internal.search.network.Networks;
import io.github.indexfit.internal.search.network.NeuronMerger;
import io.github.indexfit.internal.search.network.Reversal;
import io.github.indexfit.internal.search.start.NeuronStarts;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.GaussNewton;
import java.util.Arrays;
import java.util.List;

/** The moves of a network with this activation. */
public record NeuronMoves(Activation activation) {

    /** The network without neurons that are constant or linear on the rows, and with the smallest linear part. */
    public Fit tidy(Fit start, SearchContext context) {
        Fit fit = start;
        Sample some = context.someRows();
        for (int j = start.terms().size() - 1; j > Networks.LINE && !context.fixedTerms(); j--) {
            if (activation.isIdle(fit.term(j), some.index(fit.term(j)))) {
                NeuronMerger merger = new NeuronMerger(activation, some, fit);
                NeuronMerger.Plan plan = merger.plan(j, Networks.LINE);
                double intercept = fit.model().intercept() + plan.level();
                fit = plan.left() < plan.variance() / 2
                        ? merger.apply(plan)
                        : fit.without(j).withIntercept(intercept);
            }
        }
        return Reversal.oriented(activation, fit);
    }

    /** Hands one of the neurons that would be missed least to its twin and to the linear part. */
    public List<Fit> merge(Fit present, SearchContext context) {
        int rows = context.rows().size();
        double price = context.criterion().perParameter() * context.dispersion(present) / rows;
        double reach = context.fixedTerms() ? Double.POSITIVE_INFINITY : Threshold.MERGE_REACH.get() * price;
        NeuronMerger merger = new NeuronMerger(activation, context.someRows(), present);
        return merger.plans().stream()
                .filter(plan ->
                        !(plan.left() > reach * present.term(plan.neuron()).support().length))
                .limit(Threshold.FEW_ENTRANTS.count())
                .map(merger::apply)
                .toList();
    }

    /** Adds a neuron where the residual bends most, on the features in use and those that the residual points to. */
    public List<Fit> add(Fit present, SearchContext context) {
        if (!context.mayGrow(present)) {
            return List.of();
        }
        int[] all = context.problem().indexFeatures();
        int[] used = Supports.union(present, Networks.LINE);
        double[] scores = Screening.scores(context.someRows().beyond(present.model()), context.problem());
        Arrays.setAll(scores, k -> scores[k] + (Arrays.binarySearch(used, all[k]) >= 0 ? context.weightPrice() : 0));
        int count = Math.min(Screening.room(context.rows()), used.length + Threshold.FIRST_SHORTLIST.count());
        return added(present, Screening.best(scores, all, count), context);
    }

    /** The network with one more neuron on these features, in each of a few ways. */
    public List<Fit> added(Fit present, int[] features, SearchContext context) {
        NeuronStarts starts = new NeuronStarts(activation, context, present);
        return starts.best(features, Threshold.FEW_ENTRANTS.count()).stream()
                .map(next -> next.addTo(present))
                .toList();
    }

    /** Adds half as many neurons again, on the features that the others use. */
    public List<Fit> widen(Fit present, SearchContext context) {
        int neurons = context.problem().size(present);
        int[] features = Supports.union(present, 1);
        int room = (Threshold.LARGEST_ORDER.count() - present.weightCount()) / (features.length + 1);
        if (neurons == 0 || room < 1 || !context.mayGrow(present)) {
            return List.of();
        }
        List<NeuronStarts.Addition> additions =
                new NeuronStarts(activation, context, present).best(features, Math.min(room, (neurons + 1) / 2));
        boolean cheap = context.stepCost(present.weightCount() + additions.size() * (features.length + 1.0))
                <= Threshold.CHEAP_STEP.get();
        double noise = Threshold.PARAMETER_PRICE.get() * features.length * context.dispersion(present);
        return additions.stream().anyMatch(addition -> cheap || addition.worth() > noise)
                ? List.of(widened(present, additions, context))
                : List.of();
    }

    /** Solved a little with the decay as it is: learned before new neurons have found their places, it would crush them. */
    static Fit widened(Fit present, List<NeuronStarts.Addition> additions, SearchContext context) {
        Fit wider = present;
        for (NeuronStarts.Addition addition : additions) {
            wider = addition.addTo(wider);
        }
        GaussNewton fixed = context.solver().withTuning(false);
        return fixed.until(Threshold.FIRST_STEPS.count(), 1).solve(context.rows(), wider);
    }
}
