package io.github.indexfit.internal.search;

import io.github.indexfit.internal.solve.Fit;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/**
 * One kind of model and how it is searched. An estimator is a list of these, simplest first.
 *
 * @param start offers models at each stage, given the best so far, which at first is the base
 * @param moves improve the best start, and are taken if the criterion accepts them
 * @param lastMoves end a stage: each gives at most one solved model, which is taken whatever the criterion says
 * @param selects whether features are selected, so that every solved model is pruned
 * @param tidy rewrites a model more simply, with nearly the same predictions
 * @param conclusive whether a result leaves no reason to search the classes after this one
 */
public record ModelClass(
        Refiner refiner,
        Move start,
        List<Move> moves,
        List<Move> lastMoves,
        boolean selects,
        BiFunction<Fit, SearchContext, Fit> tidy,
        BiPredicate<Fit, SearchContext> conclusive) {
    public static ModelClass of(Refiner refiner, boolean selects, Move start) {
        return new ModelClass(refiner, start, List.of(), List.of(), selects, (fit, at) -> fit, (fit, at) -> false);
    }

    public ModelClass moving(Move... more) {
        List<Move> all = Stream.concat(moves.stream(), Stream.of(more)).toList();
        return new ModelClass(refiner, start, all, lastMoves, selects, tidy, conclusive);
    }

    public ModelClass closing(Move... last) {
        return new ModelClass(refiner, start, moves, List.of(last), selects, tidy, conclusive);
    }

    public ModelClass tidiedBy(BiFunction<Fit, SearchContext, Fit> rewrite) {
        return new ModelClass(refiner, start, moves, lastMoves, selects, rewrite, conclusive);
    }

    public ModelClass conclusiveIf(BiPredicate<Fit, SearchContext> test) {
        return new ModelClass(refiner, start, moves, lastMoves, selects, tidy, test);
    }
}
