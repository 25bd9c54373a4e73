package io.github.indexfit.internal.search;

import io.github.indexfit.internal.model.Summary;
import io.github.indexfit.internal.model.Summary.PathPoint;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.spec.ModelKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** What the search met on its way, for the summary: how the starts fared, and size against loss. */
public final class SearchLog {
    private final Queue<Fit> seen = new ConcurrentLinkedQueue<>();
    private volatile List<Summary.Start> starts = List.of();

    /** May be called from any thread. The order of the calls does not change the path. */
    public void add(Fit fit) {
        seen.add(fit);
    }

    public void started(List<Summary.Start> fared) {
        starts = fared;
    }

    List<Summary.Start> starts() {
        return starts;
    }

    /**
     * Largest first: the chosen model, and those of other sizes that fit better than any smaller one. A network's
     * smaller ones come from pruning it further. Every loss is the mean on the context's rows.
     */
    List<PathPoint> path(Fit chosen, SearchContext context) {
        Problem problem = context.problem();
        boolean network = problem.isNetwork();
        List<Fit> fits = new ArrayList<>(problem.options().kind() == ModelKind.SINGLE ? List.of() : seen);
        fits.removeIf(
                fit -> network ? fit.weightCount() <= chosen.weightCount() : problem.size(fit) == problem.size(chosen));
        if (network && !context.fixedTerms() && chosen.weightCount() <= Threshold.LARGEST_ORDER.count()) {
            SearchContext some = context.at(Problem.Split.none(context.someRows()), Stage.PARTIAL);
            Pruner.at(some, Double.POSITIVE_INFINITY).rounds(chosen, Fit::weightCount).stream()
                    .skip(1)
                    .forEach(fits::add);
        }
        List<PathPoint> met = new ArrayList<>();
        fits.forEach(fit -> met.add(point(fit, chosen, context)));
        met.sort(Comparator.comparingInt(PathPoint::weights).thenComparingDouble(PathPoint::loss));
        List<PathPoint> path = new ArrayList<>(List.of(point(chosen, chosen, context)));
        for (PathPoint next : met) {
            if (path.stream().allMatch(old -> old.weights() > next.weights() || old.loss() > next.loss())) {
                path.add(next);
            }
        }
        path.removeIf(next -> !Double.isFinite(next.loss()) || problem.options().kind() == ModelKind.SINGLE);
        path.sort(Comparator.comparingInt(next -> -next.weights()));
        return path;
    }

    private static PathPoint point(Fit fit, Fit chosen, SearchContext context) {
        double total = Criterion.total(context.rows(), fit, chosen.loss());
        return new PathPoint(
                context.problem().size(fit),
                fit.weightCount(),
                total / context.rows().size());
    }
}
