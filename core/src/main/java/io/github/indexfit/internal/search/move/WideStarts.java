package io.github.indexfit.internal.search.move;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.LocalSearch;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.search.Screening;
import io.github.indexfit.internal.search.SearchContext;
import io.github.indexfit.internal.search.Stage;
import io.github.indexfit.internal.search.Supports;
import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.internal.search.network.Activation;
import io.github.indexfit.internal.search.network.NeuronMerger;
import io.github.indexfit.internal.search.start.NeuronStarts;
import io.github.indexfit.internal.search.start.WideDescent;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.Prior;
import java.util.ArrayList;
import java.util.List;

/** The starts of a network with this activation. */
public record WideStarts(Activation activation) {
    /** A wide start, unless the present network stands out. */
    public List<Fit> wide(Fit present, SearchContext context) {
        int wanted = context.problem().options().terms();
        return context.standsOut(present) ? List.of() : List.of(wide(wanted, 0, context));
    }

    /**
     * On the whole sample, more wide starts, each pruned and improved, until the two best networks end alike. The fewer
     * rows there are for each possible weight, the more it may take. They run in pairs, with two strengths of the lasso.
     */
    public List<Fit> restarts(Fit present, SearchContext context) {
        List<Fit> ended = List.of(present);
        for (int pair = 1; context.stage() == Stage.WHOLE && pair <= Threshold.ROUNDS.count(); pair++) {
            Fit leader = ended.get(0);
            boolean agree = pair > 1 && context.criterion().gain(ended.get(1), leader) < Threshold.LEAST_GAIN.get();
            if (agree || 2 * pair * context.rowsPerWeight(leader) > Threshold.RESTARTS.get()) {
                break;
            }
            int first = 2 * pair;
            List<Fit> all = new ArrayList<>(ended);
            all.addAll(context.rows().workers().map(2, s -> {
                SearchContext own = context.reseeded(first + s);
                Fit pruned = own.simplified(own.solve(wide(own.problem().size(leader), s, own)));
                return LocalSearch.improve(pruned, own.modelClass().moves(), own);
            }));
            int[] best = Dense.largest(Dense.scaled(context.criterion().scores(all), -1), 2);
            ended = List.of(all.get(best[0]), all.get(best[1]));
        }
        return ended;
    }

    /** With spare neurons beyond those {@code known}, and the lasso halved that many times. */
    private Fit wide(int known, int halvings, SearchContext context) {
        Problem problem = context.problem();
        Sample rows = context.stage() == Stage.PARTIAL ? problem.inner().fitting() : context.rows();
        int[] features = Screening.best(context.rows(), problem, Threshold.LARGEST_ORDER.count() / 2);
        int neurons = Math.max(Threshold.WIDE_NEURONS.count(), known + known / 2);
        // With more rows than weights the lasso is not needed, and it would split a neuron's features among its twins.
        double lasso = Math.scalb(Threshold.LASSO.get(), -halvings)
                * Math.min(1, (double) neurons * features.length / rows.size());
        WideDescent descent = new WideDescent(activation, rows, features, context.base(), lasso);
        int steps = Threshold.WIDE_STEPS.count();
        Fit grown = merged(descent.trained(descent.random(neurons, context.seed()), steps), context);
        Fit settled = merged(descent.trained(grown, steps / 2), context);
        // The smallest weights go while that costs little of the loss, and little of the lead over the simpler model.
        double left = context.unexplained(settled);
        double harmless =
                left + Threshold.HARMLESS.get() * Math.min(left, context.unexplained(context.simpler()) - left);
        int most = (int) Math.min(Threshold.LARGEST_ORDER.get(), Threshold.PRUNED_SHARE.get() * rows.size());
        Fit cut = Supports.largest(settled, most, problem::selectable);
        for (Fit smaller = cut; most > 0 && context.unexplained(smaller) <= harmless; ) {
            cut = smaller;
            most = (int) ((1 - Threshold.PRUNED_SHARE.get()) * Math.min(most, cut.weightCount()));
            smaller = Supports.largest(cut, most, problem::selectable);
        }
        context.log().add(cut);
        return context.tidy(cut);
    }

    private Fit merged(Fit wide, SearchContext context) {
        Fit fused = activation.fused(context.tidy(wide), context.someRows());
        return context.tidy(NeuronMerger.withoutTwins(activation, context.someRows(), fused));
    }

    /** Starts a shrunken network from the simpler class's model. */
    public List<Fit> freed(Fit present, SearchContext context) {
        return present.equals(context.base()) ? List.of(dense(context.simpler(), context)) : List.of();
    }

    /** Starts a shrunken network where no pruned one is sought. */
    public List<Fit> unpruned(Fit present, SearchContext context) {
        return present.equals(context.base()) ? List.of(dense(wide(0, 0, context), context)) : List.of();
    }

    /** The network with every weight freed and under weight decay, and with a few neurons at least. */
    private Fit dense(Fit start, SearchContext context) {
        Problem problem = context.problem();
        int fewest = Threshold.FIRST_NEURONS.count();
        int carried = context.rows().size() / fewest;
        int most =
                problem.options().keepsAll() ? Integer.MAX_VALUE : Math.max(Threshold.LAST_SHORTLIST.count(), carried);
        int[] features = Screening.best(context.rows(), problem, most);
        Fit fit = Fit.start(start.model(), new Prior(Threshold.FIRST_DECAY.get(), 1), start.loss())
                .withColumns(start.columns());
        for (int j = 0; j < fit.terms().size(); j++) {
            fit = Supports.freeing(fit, j, features);
        }
        int missing = fewest - problem.size(fit);
        return missing < 1
                ? fit
                : NeuronMoves.widened(fit, new NeuronStarts(activation, context, fit).best(features, missing), context);
    }
}
