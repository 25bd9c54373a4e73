package io.github.indexfit.internal.search.move;

import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Baselines;
import io.github.indexfit.internal.search.Criterion;
import io.github.indexfit.internal.search.Move;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.search.Refiner;
import io.github.indexfit.internal.search.Remainder;
import io.github.indexfit.internal.search.Screening;
import io.github.indexfit.internal.search.SearchContext;
import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.internal.search.start.DirectionSearch;
import io.github.indexfit.internal.solve.Evaluation;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.FreeParameters;
import io.github.indexfit.internal.solve.Prior;
import java.util.ArrayList;
import java.util.Arrays;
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
        List<Remainder> remainders =
                Remainder.of(context.rows(), present.model(), problem.loss(), Threshold.MOST_AXES.count());
        List<Addition> additions = new ArrayList<>();
        for (int axis = 0; axis < remainders.size(); axis++) {
            Remainder remainder = remainders.get(axis);
            boolean first = axis == 0;
            for (int[] features : shortlists(remainder, context)) {
                DirectionSearch.Found found = (first ? search : search.withoutLastResorts())
                        .run(remainder.rows(), features, remainder.loss(), context.stage(), context.seed());
                if (problem.size(present) == 0 && first) {
                    context.log().started(found.starts());
                }
                found.finalists().forEach(term -> additions.add(new Addition(remainder, term)));
                if (found.explained()) {
                    break;
                }
            }
        }
        return (remainders.size() > 1 ? leading(additions) : additions)
                .stream().map(addition -> joined(present, addition, context)).toList();
    }

    /** A term that was found along one axis. */
    private record Addition(Remainder remainder, Fit term) {
        /** The fall in the loss, which is the same for the whole model as for the axis. */
        double fall() {
            Loss loss = remainder.loss();
            return Evaluation.of(remainder.rows(), Baselines.nothing(loss), loss)
                            .total()
                    - Criterion.total(remainder.rows(), term, loss);
        }
    }

    /** Only the best few of many axes' terms are raced, since each step there costs as much as one on every axis. */
    private static List<Addition> leading(List<Addition> additions) {
        return Arrays.stream(Dense.largest(
                        additions.stream().mapToDouble(Addition::fall).toArray(), Threshold.FEW_ENTRANTS.count() - 1))
                .mapToObj(additions::get)
                .toList();
    }

    private static List<int[]> shortlists(Remainder remainder, SearchContext context) {
        Sample beyond = remainder.rows();
        Problem problem = context.problem().withLoss(remainder.loss());
        int[] features = problem.indexFeatures();
        if (!context.modelClass().selects()) {
            return List.of(Screening.withoutQuietLevels(beyond, problem, Screening.frequent(beyond, problem)));
        }
        double[] scores = Screening.scores(beyond, problem);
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
    private Fit joined(Fit present, Addition addition, SearchContext context) {
        Remainder remainder = addition.remainder();
        Fit joined = present.plus(remainder.lifted(search.linked(context.rows(), addition.term())));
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
                                remainder.rows(), context.problem().withLoss(remainder.loss()), features));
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
