package io.github.indexfit.internal.network;

import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.search.Scale;
import io.github.indexfit.internal.solve.Fit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where rows are plentiful, a wide network from {@link StochasticDescent} on the training rows. It costs less than a
 * few Gauss-Newton steps, finds neurons that use every feature a little, and starts both pruning and shrinkage.
 */
final class StreamedStart {
    private static final int NEURONS = 15;
    private static final int LEAST_ROWS = 4000;
    private static final int ROWS_PER_FEATURE = 25;

    /** With fewer features than this, Gauss-Newton steps are cheap enough to find the neurons themselves. */
    private static final int LEAST_FEATURES = 20;

    /** The most parameters that are handed on to the solver. */
    private static final int MOST_PARAMETERS = 1600;

    /** A neuron is merged away if its twin leaves this share of its variance. */
    private static final double TWIN_LOSS = 0.05;

    /** A neuron is spare if it is worth less χ² than this for each of its weights. */
    private static final double SPARE = 3;

    /** The share by which cutting weights may raise the loss. */
    private static final double HARMLESS = 0.1;

    /** The mean χ² at which weights survive pruning. */
    private static final double CLEAR_WORTH = 30;

    private final Trainer trainer;
    private final int[] features;
    private final Fit base;
    private final StochasticDescent descent;
    private final UnitSet units;
    private final Fit merged;
    private final double mergedLoss;
    /** How far the loss lies below the line's. Like every loss here, it is that of the held-out rows. */
    private final double lead;

    private final Fit cut;

    private StreamedStart(Trainer trainer, Fit base, Fit line, StochasticDescent descent, UnitSet grown) {
        this.trainer = trainer;
        this.base = base;
        this.descent = descent;
        features = trainer.problem().indexFeatures();
        List<UnitSet> both = List.of(grown, grown.fused());
        List<UnitSet> settled = trainer.problem().workers().map(2, k -> descent.settled(both.get(k), 2.0 / 3));
        units = settled.get(isNoWorse(settled.get(1), settled.get(0), SPARE) ? 1 : 0);
        merged = merged(units);
        mergedLoss = loss(merged);
        lead = Math.max(0, loss(line) - mergedLoss);
        cut = withoutSmallWeights();
    }

    /** Null if rows or features are too few, or if no neuron is left. */
    static @Nullable StreamedStart of(Trainer whole, Fit base, Fit line) {
        Problem problem = whole.problem();
        int width = problem.indexFeatures().length;
        if (width < LEAST_FEATURES || problem.train().size() < Math.max(LEAST_ROWS, (long) ROWS_PER_FEATURE * width)) {
            return null;
        }
        Trainer trainer = whole.withSample(problem.train());
        StochasticDescent descent = new StochasticDescent(trainer, base, NEURONS);
        UnitSet grown = descent.grown(problem.options().seed());
        StreamedStart start = grown == null ? null : new StreamedStart(trainer, base, line, descent, grown);
        return start != null && Network.neurons(start.merged) > 0 ? start : null;
    }

    /** The share of the base's loss that the neurons win beyond a line. */
    double won() {
        return lead / loss(base);
    }

    /** The network without its small weights, still to be solved. */
    Fit cut() {
        return cut;
    }

    /** The rows on which the weights of {@link #cut} would stand out. */
    long rowsNeeded() {
        return (long) Math.min(Integer.MAX_VALUE, CLEAR_WORTH * cut.weightCount() * mergedLoss / lead);
    }

    /** Whether the network suffers from losing a third of its weights, or all that a search for a mask cannot hold. */
    boolean needsAllWeights() {
        return loss(Network.largest(merged, trainer.room(), features)) > 2 * mergedLoss
                || loss(Network.largest(merged, merged.weightCount() * 2 / 3, features)) > (1 + HARMLESS) * mergedLoss;
    }

    /** The network with all its weights, still to be solved. Its weakest neurons go while the others make up for them. */
    Fit dense() {
        UnitSet best = units;
        int least = Math.max(1, trainer.problem().options().terms());
        for (int count = best.neurons() / 2; count > 0 && best.neurons() > least; ) {
            UnitSet fewer = descent.settled(best.without(Math.min(count, best.neurons() - least)), 0.5);
            boolean taken = isNoWorse(fewer, best, 0.5);
            best = taken ? fewer : best;
            count = taken ? Math.max(1, Math.min(count, best.neurons() / 3)) : count / 2;
        }
        return merged(best);
    }

    /** The slack is in units of what fitting one neuron to noise costs. */
    private boolean isNoWorse(UnitSet narrower, UnitSet wider, double slack) {
        return loss(descent.fit(narrower))
                <= (1 + slack * features.length / trainer.sample().size()) * loss(descent.fit(wider));
    }

    private double loss(Fit fit) {
        return Scale.total(trainer.problem().held(), fit, base);
    }

    /** Cuts a third of the weights at a time, for as long as that costs little of the loss and of the lead. */
    private Fit withoutSmallWeights() {
        Fit kept = Network.largest(merged, trainer.room(), features);
        for (int most = kept.weightCount() * 2 / 3; most > 1; most = most * 2 / 3) {
            Fit smaller = Network.largest(merged, most, features);
            if (loss(smaller) > mergedLoss + HARMLESS * Math.min(mergedLoss, lead)) {
                break;
            }
            kept = smaller;
        }
        return kept;
    }

    private Fit merged(UnitSet trained) {
        Fit fit = descent.fit(trained);
        Sample sample = trainer.sample();
        Sample some = sample.first(LEAST_ROWS);
        double spare = SPARE
                * features.length
                * fit.loss().dispersion(Scale.total(some, fit, fit), some.size())
                / sample.size();
        fit = Merger.without(
                trainer.activation(),
                sample,
                trainer.tidy(fit),
                plan -> plan.left() <= Math.max(spare, TWIN_LOSS * plan.variance()));
        int wanted = trainer.problem().options().terms();
        while (Network.neurons(fit) > (wanted > 0 ? wanted : MOST_PARAMETERS / (features.length + 1))) {
            Merger merger = new Merger(trainer.activation(), sample, fit);
            fit = merger.apply(merger.plans().get(0));
        }
        return Reversal.oriented(trainer.activation(), fit);
    }
}
