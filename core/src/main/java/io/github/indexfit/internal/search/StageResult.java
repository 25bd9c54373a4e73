package io.github.indexfit.internal.search;

import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.solve.Fit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One class's models after one stage.
 *
 * @param field the best, followed by the starts that came close
 */
record StageResult(SearchContext context, List<Fit> field) {
    /** Races the last stage's models and the new starts, and improves the winner by the class's moves if {@code moving}. */
    static StageResult of(SearchContext context, List<Fit> earlier, List<Fit> starts, boolean moving) {
        ModelClass modelClass = context.modelClass();
        List<Fit> entrants = Stream.concat(earlier.stream(), starts.stream()).toList();
        List<Fit> field = new ArrayList<>(context.raced(entrants));
        Fit best = context.simplified(field.isEmpty() ? context.solve(context.base()) : field.remove(0));
        context.log().add(best);
        // More rows can change little in a model that had enough of them, and is still conclusive.
        boolean ample = !earlier.isEmpty() && context.rows().size() > Threshold.firstRows(best.weightCount());
        if (moving && !(ample && modelClass.conclusive().test(best, context))) {
            best = LocalSearch.improve(best, modelClass.moves(), context);
        }
        boolean closes = context.stage() != Stage.PARTIAL;
        for (Move move : closes ? modelClass.lastMoves() : List.<Move>of()) {
            List<Fit> closed = move.propose(best, context);
            best = closed.isEmpty() ? best : closed.get(0);
        }
        field.add(0, best);
        Fit winner = best;
        // A start that trails only by the chance of these rows stays in the field for the next stage.
        double chance = context.stage() == Stage.WHOLE
                ? 0
                : Criterion.chance(context.rows().size());
        Predicate<Fit> rival = fit -> context.criterion().gain(fit, winner) < Threshold.CLOSE.get() + chance;
        field.subList(1, field.size()).removeIf(rival.negate());
        return new StageResult(context, field);
    }

    /** These models on a later split. */
    StageResult movedOn(Problem.Split split, boolean moving) {
        Stage stage = split.scoring().size() > 0 ? Stage.OUTER : Stage.WHOLE;
        return of(context.at(split, stage), field, List.of(), moving);
    }

    Fit fit() {
        return field.get(0);
    }

    List<Fit> rivals() {
        return field.subList(1, field.size());
    }

    boolean selects() {
        return context.modelClass().selects();
    }

    boolean isConclusive() {
        return context.modelClass().conclusive().test(fit(), context);
    }

    /** The criterion's gain over another class's result on the same rows. */
    double gainOver(StageResult other) {
        // Where no row could ever be set aside, a selection must pay its full price.
        boolean unchecked = selects() && !context.problem().holdsOut();
        return (unchecked ? context.criterion() : Criterion.on(context.split())).gain(other.fit(), fit())
                + other.optimism()
                - optimism();
    }

    /** The χ² by which selection flatters the best model: some prices for each weight that was kept narrowly. */
    private double optimism() {
        return selects() ? Threshold.OPTIMISM.get() * context.weightPrice() * Pruner.narrowlyKept(fit(), context) : 0;
    }

    /** The best model, of fixed structure, at its optimum on these rows.  */
    Fit polished(Sample rows) {
        // Several curves can trade shape for ever smaller gains, so the tolerance grows with their pairs.
        double pairs = Math.pow(Math.max(1, Search.bends(fit())), 2);
        double many = fit().weightCount() - Threshold.MANY_WEIGHTS.get();
        double tolerance = Threshold.FINAL_TOLERANCE.get() * Math.max(pairs, many);
        Problem problem = context.problem();
        Refiner refiner = context.modelClass()
                .refiner()
                .until(Threshold.FINAL_STEPS.count(), problem.tolerance(fit(), tolerance));
        return refiner.solve(rows, problem.shrinks() ? fit() : fit().unshrunken());
    }
}
