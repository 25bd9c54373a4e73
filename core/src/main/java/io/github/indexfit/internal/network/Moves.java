package io.github.indexfit.internal.network;

import io.github.indexfit.internal.single.Screening;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.Stepwise;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Local search over masks and neurons by the extended BIC. Each move is solved and pruned, and taken if it lowers the
 * criterion. The search ends when no kind of move does, or when its budget of work is spent.
 */
final class Moves {
    private static final int REGROWN = 10;
    private static final int DROPS_TRIED = 3;
    private static final int SEEDS_TRIED = 2;

    /** Unless the search is eager, a seed is solved only if it gains this many prices as it stands. */
    private static final double PROMISING = 2;

    /** With this few features, a new neuron may use any. Otherwise it starts on those in use. */
    private static final int FEW_FEATURES = 25;

    private static final int MOST_SEED_FEATURES = 40;

    /** A network with less than this share of its possible weights is worth a search to the end. */
    private static final double THIN = 0.15;

    /** A guard against cycles, which a robust loss allows since its scale moves. */
    private static final int MOST_MOVES = 2000;

    private enum Kind {
        REGROW,
        REVERSE,
        MERGE,
        ADD
    }

    private final Trainer trainer;
    private final SplittableRandom random;
    private final boolean eager;
    private Fit best;
    private double spent;

    /** The best fit found, and whether no move improves it. */
    record Result(Fit fit, boolean settled) {}

    private Moves(Trainer trainer, Fit start, boolean eager, SplittableRandom random) {
        this.eager = eager;
        this.trainer = trainer;
        this.random = random;
        best = start;
    }

    /** Searches from a solved and pruned fit. The budget counts the cost of one step for each move tried. */
    static Result improve(Trainer trainer, Fit start, double budget, boolean eager, SplittableRandom random) {
        return new Moves(trainer, start, eager, random).search(budget, false);
    }

    /** The same, but with no budget for as long as the network leaves most of its possible weights out. */
    static Result finish(Trainer trainer, Fit start, double budget, SplittableRandom random) {
        return new Moves(trainer, start, true, random).search(budget, true);
    }

    private Result search(double budget, boolean patient) {
        Kind[] kinds = Kind.values();
        int failures = 0;
        int turn = 0;
        for (int move = 0;
                move < MOST_MOVES && failures < kinds.length && (spent < budget || (patient && thin()));
                move++) {
            Kind kind = kinds[turn % kinds.length];
            boolean taken = attempt(kind);
            failures = taken ? 0 : failures + 1;
            turn += taken && kind != Kind.ADD ? 0 : 1;
        }
        return new Result(best, failures == kinds.length);
    }

    private boolean thin() {
        return Network.neuronWeights(best)
                < THIN * Network.neurons(best) * trainer.problem().indexFeatures().length;
    }

    private boolean attempt(Kind kind) {
        return Double.isFinite(best.total())
                && switch (kind) {
                    case REGROW -> regrow();
                    case REVERSE -> reverse();
                    case MERGE -> !trainer.masked() && merge();
                    case ADD -> !trainer.masked() && add();
                };
    }

    private boolean regrow() {
        int count = Math.max(REGROWN, best.weightCount() / 4);
        count = Math.max(1, Math.min(count, trainer.sample().size() / 2 - Network.parameters(best)));
        Fit grown = Stepwise.regrow(trainer.sample(), best, count, trainer::selectable);
        return grown.weightCount() > best.weightCount() && offer(grown, 8);
    }

    /** The linear part is freed first, since pruning may have cut what a neuron facing the wrong way needs there. */
    private boolean reverse() {
        if (trainer.activation().reversalSlope() == 0 || Network.neurons(best) == 0) {
            return false;
        }
        Fit freed = trainer.train(Network.freeing(best, Network.LINE, Network.features(best, 1)), 4);
        return offer(Reversal.oriented(trainer.activation(), freed), 2);
    }

    private boolean merge() {
        Merger merger = new Merger(trainer.activation(), trainer.sample(), best);
        List<Merger.Plan> plans = merger.plans();
        for (Merger.Plan plan : plans.subList(0, Math.min(DROPS_TRIED, plans.size()))) {
            if (offer(merger.apply(plan), 8)) {
                return true;
            }
        }
        return false;
    }

    private boolean add() {
        int[] features = seedFeatures();
        if (Network.parameters(best) + 2 * features.length
                > 0.7 * trainer.sample().size()) {
            return false;
        }
        for (Seeds.Seed seed :
                new Seeds(trainer.activation(), trainer.sample(), best).best(features, SEEDS_TRIED, random)) {
            if ((eager || seed.worth() > PROMISING * trainer.price())
                    && offer(seed.addTo(best, Trainer.STEADYING), 12)) {
                return true;
            }
        }
        return false;
    }

    /** All features if they are few; else the heaviest of those in use, and those that the residual points to. */
    private int[] seedFeatures() {
        int[] all = trainer.problem().indexFeatures();
        int most = Math.max(1, Math.min(MOST_SEED_FEATURES, trainer.sample().size() / 10));
        if (all.length <= Math.min(most, FEW_FEATURES)) {
            return all;
        }
        double[] scores = Screening.scores(trainer.sample().first(2000).beyond(best.model()), all, best.loss());
        int used = 0;
        for (int feature : Network.features(best, Network.LINE)) {
            int at = Arrays.binarySearch(all, feature);
            if (at >= 0) {
                scores[at] += trainer.price();
                used++;
            }
        }
        return Screening.best(scores, all, Math.min(most, used + 5));
    }

    /** Solves and prunes a changed network, and keeps it if it is better. */
    private boolean offer(Fit changed, int steps) {
        spent += trainer.stepCost(Network.parameters(changed));
        Fit solved = trainer.train(changed, steps);
        // Pruning only raises the loss, and seldom takes a network far below the size that it came from.
        int fewest = Math.min(Network.parameters(solved), Network.parameters(best));
        int saved = Network.parameters(best) - fewest + Network.features(best, Network.LINE).length;
        if (trainer.fall(best, solved) + trainer.price() * saved < 0) {
            return false;
        }
        boolean grew = Network.neurons(solved) != Network.neurons(best);
        Fit pruned = trainer.prune(grew ? trainer.train(Reversal.oriented(trainer.activation(), solved), 1) : solved);
        if (trainer.gain(best, pruned) > 1) {
            best = pruned;
            return true;
        }
        return false;
    }
}
