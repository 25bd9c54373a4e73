package io.github.indexfit.internal.search.move;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.search.Move;
import io.github.indexfit.internal.search.SearchContext;
import io.github.indexfit.internal.search.Supports;
import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.internal.search.network.Networks;
import io.github.indexfit.internal.search.network.NeuronMerger;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.term.IndexTerm;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Fits exactly the neurons of a given mask, in its order. */
public final class GivenMask {
    private final NeuronMoves neurons;
    private final int[][] supports;

    public GivenMask(NeuronMoves neurons, boolean[][] mask, int[] features) {
        this.neurons = neurons;
        supports = new int[mask.length][];
        for (int j = 0; j < mask.length; j++) {
            boolean[] row = mask[j];
            supports[j] = Arrays.stream(features).filter(k -> row[k]).toArray();
            if (supports[j].length == 0) {
                throw new InvalidInputException(
                        "--mask: row " + (j + 1) + " allows only features that are constant or "
                                + "named in --linear, so its neuron would have no input. Remove the row, or allow another feature.");
            }
        }
    }

    /** Each neuron in turn starts where the residual curves most on its features. */
    public List<Fit> start(Fit present, SearchContext context) {
        if (context.problem().size(present) > 0) {
            return List.of();
        }
        Fit fit = present;
        for (int[] support : supports) {
            fit = Supports.freeing(fit, Networks.LINE, support);
        }
        for (int j = 0; j < supports.length; j++) {
            // Solving after every neuron would cost the cube of their number, so that thins out as they grow.
            boolean solves = j % (1 + j / Threshold.STEPS.count()) == 0;
            fit = started(solves ? context.solve(fit, 2 * Threshold.FIRST_STEPS.count()) : fit, j, context)
                    .get(0);
        }
        return List.of(fit);
    }

    /** A move for each neuron that starts it afresh, which repairs a wrong sign or two neurons in each other's places. */
    public Move[] restarts() {
        Move[] moves = new Move[supports.length];
        Arrays.setAll(moves, j -> (Move) (present, context) -> restarted(present, j, context));
        return moves;
    }

    private List<Fit> restarted(Fit present, int j, SearchContext context) {
        NeuronMerger merger = new NeuronMerger(neurons.activation(), context.someRows(), present);
        return started(
                context.solve(merger.apply(merger.plan(j + 1, Networks.LINE)), Threshold.FIRST_STEPS.count()),
                j,
                context);
    }

    /** The network with neuron j in its place, in each of a few ways. */
    private List<Fit> started(Fit fit, int j, SearchContext context) {
        List<Fit> added = neurons.added(fit, supports[j], context);
        if (added.isEmpty()) {
            double[] weights = Dense.gaussian(supports[j].length, new SplittableRandom(context.seed()));
            added = List.of(fit.plus(neurons.activation().neuron(supports[j], weights, 0, 1e-3), Networks.STEADYING));
        }
        List<Fit> placed = new ArrayList<>();
        for (Fit longer : added) {
            List<IndexTerm> terms = new ArrayList<>(longer.terms());
            terms.add(j + 1, terms.remove(terms.size() - 1));
            placed.add(longer.restated(longer.model().intercept(), terms));
        }
        return placed;
    }
}
