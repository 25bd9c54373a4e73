package io.github.indexfit.internal.paper;

import io.github.indexfit.internal.paper.HeavyBallTrainer.Trained;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;

/**
 * Removes the smallest weights and retrains.
 *
 * @param iterative whether each cut ranks the weights of the last network; otherwise all rank those of the first
 * @param restart maps a pruned network to the weights from which it is retrained
 */
public record MagnitudePruning(HeavyBallTrainer trainer, boolean iterative, UnaryOperator<PlainNetwork> restart) {
    private static final double KEPT_PER_ROUND = 0.8;

    /** Retraining from the trained weights. */
    public static MagnitudePruning of(HeavyBallTrainer trainer, boolean iterative) {
        return new MagnitudePruning(trainer, iterative, UnaryOperator.identity());
    }

    /** Retraining from the original weights instead: the lottery ticket. */
    public MagnitudePruning rewindingTo(PlainNetwork original) {
        return new MagnitudePruning(trainer, iterative, pruned -> original.restrictedTo(pruned.inputs()));
    }

    /** The given network, then each smaller one on the way to {@code keep} weights, which is at least one a neuron. */
    public List<Trained> to(Trained first, int keep) {
        List<Trained> path = new ArrayList<>(List.of(first));
        for (int size = first.network().size(); size > keep; ) {
            size = iterative ? Math.max(keep, (int) (KEPT_PER_ROUND * size)) : keep;
            path.add(cut(path, size));
        }
        return path;
    }

    /** The path to the size of lowest score. A round that raises the score is undone, and half as many are cut. */
    List<Trained> toBest(Trained first, ToDoubleFunction<Trained> score) {
        List<Trained> path = new ArrayList<>(List.of(first));
        int neurons = first.network().neurons();
        int size = first.network().size();
        int most = size;
        while (size > neurons && most > 0) {
            int next = Math.max(neurons, Math.max(size - most, (int) (KEPT_PER_ROUND * size)));
            Trained smaller = cut(path, next);
            if (score.applyAsDouble(smaller) <= score.applyAsDouble(path.get(path.size() - 1))) {
                path.add(smaller);
                size = next;
            } else {
                most = (size - next) / 2;
            }
        }
        return path;
    }

    private Trained cut(List<Trained> path, int size) {
        PlainNetwork ranked = path.get(iterative ? path.size() - 1 : 0).network();
        return trainer.roughly(
                "pruned to " + size + " weights", restart.apply(ranked.restrictedTo(ranked.largest(size))));
    }
}
