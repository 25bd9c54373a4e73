package io.github.indexfit.internal.network;

import io.github.indexfit.internal.model.Summary;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Scale;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.FreeParameters;
import io.github.indexfit.internal.solve.Stepwise;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Collects networks of many sizes, and turns them into the path of size against loss. */
final class SizePath {
    private static final int ENOUGH_ROWS = 2000;

    /** Larger models are not pruned further, since that takes the cube of their size. */
    private static final int MOST_WEIGHTS = 1000;

    private static final double SHRINKING = 0.4;

    private final Queue<Fit> seen = new ConcurrentLinkedQueue<>();

    /** May be called from any thread. The order of the calls does not change the path. */
    void add(Fit fit) {
        seen.add(fit);
    }

    /**
     * Largest first: the larger networks that the search met and that fit better than any smaller one, the chosen one,
     * and what pruning it further gives. Every loss is the mean on the trainer's rows.
     */
    List<Summary.PathPoint> through(Fit chosen, Trainer trainer) {
        List<Summary.PathPoint> larger = new ArrayList<>();
        for (Fit fit : seen) {
            if (fit.weightCount() > chosen.weightCount()) {
                larger.add(point(fit, chosen, trainer.sample()));
            }
        }
        larger.sort(Comparator.comparingInt(Summary.PathPoint::weights)
                .thenComparingDouble(Summary.PathPoint::loss)
                .thenComparingInt(Summary.PathPoint::terms));
        List<Summary.PathPoint> path = new ArrayList<>(List.of(point(chosen, chosen, trainer.sample())));
        for (Summary.PathPoint point : larger) {
            if (point.loss() < path.get(0).loss()) {
                path.add(0, point);
            }
        }
        Trainer some = trainer.withSample(trainer.sample().first(Math.max(ENOUGH_ROWS, 4L * chosen.weightCount())));
        for (Fit fit = chosen; !trainer.masked() && fit.weightCount() <= MOST_WEIGHTS; ) {
            int most = (int) Math.ceil(SHRINKING * fit.weightCount());
            Fit cut = Stepwise.prune(
                    some.sample(), fit, FreeParameters.ALL, Double.POSITIVE_INFINITY, most, some::selectable);
            if (cut.weightCount() == fit.weightCount()) {
                break;
            }
            fit = some.train(cut, 2);
            path.add(point(fit, chosen, trainer.sample()));
        }
        path.removeIf(point -> !Double.isFinite(point.loss()));
        return path;
    }

    private static Summary.PathPoint point(Fit fit, Fit judge, Sample sample) {
        return new Summary.PathPoint(
                Network.neurons(fit), fit.weightCount(), Scale.total(sample, fit, judge) / sample.size());
    }
}
