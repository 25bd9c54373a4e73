package io.github.indexfit.internal.search.move;

import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Move;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.search.Refiner;
import io.github.indexfit.internal.search.Screening;
import io.github.indexfit.internal.search.SearchContext;
import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.internal.search.start.DirectionSearch;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.FreeParameters;
import io.github.indexfit.internal.solve.Prior;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Adds an index along a direction that a {@link DirectionSearch} finds in the residual. A sparse one is sought among
 * the best few screened features, and then among more.
 *
 * @param most the most indices of a model
 */
public record AddIndex(DirectionSearch search, int most) implements Move {
    @Override
    public List<Fit> propose(Fit present, SearchContext context) {
        Problem problem = context.problem();

        if (problem.size(present) >= most || !context.mayGrow(present)) {
            return List.of();
        }
        Sample beyond = context.rows().beyond(present.model());
        List<Fit> proposals = new ArrayList<>();
        for (int[] features : shortlists(beyond, context)) {
            DirectionSearch.Found found = search.run(beyond, features, problem.loss(), context.stage(), context.seed());
            if (problem.size(present) == 0) {
                context.log().started(found.starts());
            }
            found.finalists().forEach(term -> proposals.add(joined(present, term, context)));
            if (found.explained()) {
                break;
            }
        }
        return proposals;
    }

    private static List<int[]> shortlists(Sample beyond, SearchContext context) {
        int[] features = context.problem().indexFeatures();
        if (!context.modelClass().selects()) {
            return List.of(Screening.withoutQuietLevels(
                    beyond, context.problem(), Screening.frequent(beyond, context.problem())));
        }
        double[] scores = Screening.scores(beyond, context.problem());
        int fewest = Threshold.FIRST_SHORTLIST.count();
        int most = Math.max(fewest, Screening.room(beyond));
        return IntStream.of(fewest, (int) Math.sqrt(fewest * most), most)
                .map(count -> Math.min(count, features.length))
                .distinct()
                .mapToObj(count -> Screening.best(scores, features, count))
                .toList();
    }

    /**
     * The present model with the new term, which takes the given link if there is one. Its curve is fitted first: the
     * race may have passed over extreme labels, which would else drag the direction.
     */
    private Fit joined(Fit present, Fit term, SearchContext context) {
        Fit joined = present.plus(search.linked(context.rows(), term));
        Refiner curves =
                context.modelClass().refiner().over(FreeParameters.CURVES).until(Threshold.FIRST_STEPS.count(), 1);
        Fit fit = context.problem().size(present) > 0 ? joined : curves.solve(context.rows(), joined);
        if (context.modelClass().selects()) {
            return fit;
        }
        // The first index takes every column, so that each has its test. In later ones quiet levels would only fit
        // noise.
        int[] features = context.problem().indexFeatures();
        return withRareFeatures(
                fit,
                context.problem().size(present) == 0
                        ? features
                        : Screening.withoutQuietLevels(
                                context.rows().beyond(present.model()), context.problem(), features));
    }

    /** The rare features join at 0, under the prior by which the line starts, since each has few rows to hold it. */
    private static Fit withRareFeatures(Fit fit, int[] features) {
        int last = fit.terms().size() - 1;
        return fit.last().support().length == features.length
                ? fit
                : fit.without(last)
                        .plus(
                                fit.last().withSupport(features),
                                new Prior(
                                        features.length, fit.priors().get(last).curve()));
    }

    @Override
    public boolean looksAhead() {
        return true;
    }
}
