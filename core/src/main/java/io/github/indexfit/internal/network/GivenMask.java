package io.github.indexfit.internal.network;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.term.IndexTerm;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Fits exactly the neurons of a given mask. Each starts where the residual curves most on its features. Then each in
 * turn starts afresh, which repairs a wrong sign or two neurons in each other's places, until that no longer helps.
 */
final class GivenMask {
    private static final int MOST_SWEEPS = 6;
    private static final int SEEDS_TRIED = 2;
    private static final int ROWS_PER_PARAMETER = 20;

    /** The work allowed to the fresh starts, in the units of {@link Trainer#stepCost}. */
    private static final double BUDGET = 2e9;

    private final Trainer whole;
    private final Trainer trainer;
    private final int[][] supports;
    private final SplittableRandom random;

    GivenMask(Trainer whole, boolean[][] mask) {
        this.whole = whole;
        supports = new int[mask.length][];
        long weights = 0;
        for (int j = 0; j < mask.length; j++) {
            boolean[] row = mask[j];
            supports[j] = Arrays.stream(whole.problem().indexFeatures())
                    .filter(k -> row[k])
                    .toArray();
            weights += supports[j].length + 1;
            if (supports[j].length == 0) {
                throw new InvalidInputException(
                        "--mask: row " + (j + 1) + " allows only features that are constant or "
                                + "named in --linear, so its neuron would have no input. Remove the row, or allow another feature.");
            }
        }
        trainer = whole.withSample(whole.sample().first(Math.max(1500, ROWS_PER_PARAMETER * weights)));
        random = new SplittableRandom(whole.problem().options().seed());
    }

    /** The network solved on the trainer's rows, with a pruned linear part. */
    Fit run(Fit base) {
        Fit fit = base;
        for (int[] support : supports) {
            fit = Network.freeing(fit, Network.LINE, support);
        }
        fit = trainer.train(fit, 10);
        int solved = 0;
        for (int j = 0; j < supports.length; j++) {
            fit = seeded(fit, j).get(0);
            // Solving after every neuron would cost the cube of their number.
            if (j + 1 > 1.2 * solved || j + 1 == supports.length) {
                fit = trainer.train(fit, 8);
                solved = j + 1;
            }
        }
        fit = whole.train(Reversal.oriented(trainer.activation(), restarted(trainer.train(fit, 20))), 20);
        return Moves.improve(whole, whole.prune(fit), BUDGET, true, random).fit();
    }

    /** The fit with neuron j added last, in each of a few ways. */
    private List<Fit> seeded(Fit fit, int j) {
        List<Fit> seeded = new ArrayList<>();
        for (Seeds.Seed seed :
                new Seeds(trainer.activation(), trainer.sample(), fit).best(supports[j], SEEDS_TRIED, random)) {
            seeded.add(seed.addTo(fit, Trainer.STEADYING));
        }
        if (seeded.isEmpty()) {
            double[] weights = new double[supports[j].length];
            Arrays.setAll(weights, k -> random.nextGaussian());
            seeded.add(fit.plus(trainer.activation().neuron(supports[j], weights, 0, 1e-3), Trainer.STEADYING));
        }
        return seeded;
    }

    private Fit restarted(Fit start) {
        Fit best = start;
        double cost = SEEDS_TRIED * trainer.stepCost(Network.parameters(start));
        long turns = Math.min((long) MOST_SWEEPS * supports.length, (long) (BUDGET / cost));
        for (int turn = 0, failures = 0; turn < turns && failures < supports.length; turn++) {
            int j = turn % supports.length;
            Merger merger = new Merger(trainer.activation(), trainer.sample(), best);
            List<Fit> tries = seeded(trainer.train(merger.apply(merger.plan(j + 1, Network.LINE)), 2), j);
            failures++;
            for (Fit tried :
                    trainer.problem().workers().map(tries.size(), t -> trainer.train(inPlace(tries.get(t), j), 15))) {
                double fall = trainer.fall(best, tried);
                failures = fall > trainer.price() ? 0 : failures;
                best = fall > 0 ? tried : best;
            }
        }
        return best;
    }

    /** The fit with its last neuron moved to the place of row j of the mask. */
    private static Fit inPlace(Fit fit, int j) {
        List<IndexTerm> terms = new ArrayList<>(fit.terms());
        terms.add(j + 1, terms.remove(terms.size() - 1));
        return fit.restated(fit.model().intercept(), terms);
    }
}
