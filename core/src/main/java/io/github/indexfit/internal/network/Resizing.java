package io.github.indexfit.internal.network;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.single.Screening;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.FreeParameters;
import io.github.indexfit.internal.solve.Stepwise;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Brings a network to the size that the user asked for: {@code --terms} neurons and {@code --keep} weights. */
record Resizing(Trainer trainer, SplittableRandom random) {
    private static final int TRIES = 3;
    private static final int MOST_SWAPS = 8;
    private static final int MOST_SEED_FEATURES = 20;

    /** Merges or adds neurons one at a time, the best of a few ways each, and leaves every neuron a weight. */
    Fit toNeurons(Fit start, int wanted) {
        Fit fit = start;
        while (Network.neurons(fit) != wanted) {
            List<Fit> tries = Network.neurons(fit) > wanted ? fewer(fit) : more(fit);
            if (tries.isEmpty()) {
                break;
            }
            List<Fit> solved = trainer.problem().workers().map(tries.size(), t -> pruned(solve(tries.get(t))));
            fit = solved.get(0);
            for (Fit other : solved) {
                fit = trainer.gain(fit, other) > 0 ? other : fit;
            }
        }
        return fit;
    }

    private List<Fit> fewer(Fit fit) {
        Merger merger = new Merger(trainer.activation(), trainer.sample(), fit);
        return merger.plans().stream().limit(TRIES).map(merger::apply).toList();
    }

    private List<Fit> more(Fit fit) {
        int[] all = trainer.problem().indexFeatures();
        double[] scores = Screening.scores(trainer.sample().first(2000).beyond(fit.model()), all, fit.loss());
        int[] features = Screening.best(
                scores,
                all,
                Math.max(1, Math.min(MOST_SEED_FEATURES, trainer.sample().size() / 10)));
        return new Seeds(trainer.activation(), trainer.sample(), fit)
                .best(features, TRIES, random).stream()
                        .map(seed -> seed.addTo(fit, Trainer.STEADYING))
                        .toList();
    }

    /** Unlike {@link Trainer#train}, this drops no neuron. */
    private Fit solve(Fit fit) {
        return Trainer.SOLVER.until(12, 1).solve(trainer.sample(), fit);
    }

    private Fit pruned(Fit start) {
        Fit fit = start;
        for (int before = Integer.MAX_VALUE; fit.weightCount() < before && Double.isFinite(fit.total()); ) {
            before = fit.weightCount();
            Stepwise.Allowed spare = sparing(fit);
            Fit cut = Stepwise.prune(
                    trainer.sample(),
                    fit,
                    FreeParameters.ALL,
                    trainer.price(),
                    1 + before / 3,
                    (term, feature) -> trainer.selectable(term, feature) && spare.test(term, feature));
            fit = cut.weightCount() < before ? solve(cut) : fit;
        }
        return fit;
    }

    /** Allows every weight but the largest of each neuron. */
    private static Stepwise.Allowed sparing(Fit fit) {
        int[] heaviest = new int[fit.terms().size()];
        heaviest[Network.LINE] = -1;
        for (int j = 1; j < heaviest.length; j++) {
            double[] sizes = Arrays.stream(fit.term(j).weights()).map(Math::abs).toArray();
            heaviest[j] = fit.term(j).support()[Dense.largest(sizes, 1)[0]];
        }
        return (term, feature) -> feature != heaviest[term];
    }

    /** The network with this many weights in its neurons, or all that they may have if that is fewer. */
    Fit toWeights(Fit start, int wanted) {
        Fit best = cut(grown(start, wanted), wanted);
        for (int swap = 0; swap < MOST_SWAPS; swap++) {
            Fit swapped = cut(grown(best, wanted + Math.max(3, wanted / 5)), wanted);
            if (!(trainer.fall(best, swapped) > 1)) {
                break;
            }
            best = swapped;
        }
        return best;
    }

    private Fit grown(Fit fit, int wanted) {
        boolean[][] mask = trainer.problem().options().mask();
        int[] features = trainer.problem().indexFeatures();
        return solve(Stepwise.regrow(
                trainer.sample(),
                fit,
                Math.max(0, wanted - Network.neuronWeights(fit)),
                (term, feature) -> term != Network.LINE
                        && Network.contains(features, feature)
                        && (mask == null || mask[term - 1][feature])));
    }

    private Fit cut(Fit start, int wanted) {
        boolean keepsNeurons = trainer.masked() || trainer.problem().options().terms() > 0;
        Fit fit = start;
        while (Network.neuronWeights(fit) > wanted && Double.isFinite(fit.total())) {
            int most = Math.min(Network.neuronWeights(fit) - wanted, 1 + Network.neuronWeights(fit) / 4);
            Stepwise.Allowed spare = sparing(fit);
            Fit cut = Stepwise.prune(
                    trainer.sample(),
                    fit,
                    FreeParameters.ALL,
                    Double.POSITIVE_INFINITY,
                    most,
                    (term, feature) -> term != Network.LINE && (!keepsNeurons || spare.test(term, feature)));
            if (cut.weightCount() == fit.weightCount()) {
                break;
            }
            fit = solve(keepsNeurons ? cut : trainer.tidy(cut));
        }
        return fit;
    }
}
