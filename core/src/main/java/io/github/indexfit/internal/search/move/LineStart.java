package io.github.indexfit.internal.search.move;

import io.github.indexfit.internal.search.Baselines;
import io.github.indexfit.internal.search.LocalSearch;
import io.github.indexfit.internal.search.ModelClass;
import io.github.indexfit.internal.search.Move;
import io.github.indexfit.internal.search.Refiner;
import io.github.indexfit.internal.search.SearchContext;
import io.github.indexfit.internal.search.Supports;
import io.github.indexfit.internal.search.network.Networks;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.Prior;
import io.github.indexfit.internal.term.IndexTerm;
import java.util.List;

/** Starts a linear model: ridge regression, or forward selection if the class selects features. */
public final class LineStart implements Move {
    public static ModelClass modelClass(boolean sparse) {
        return ModelClass.of(new Refiner(Baselines.SOLVER.withTuning(!sparse), 0), sparse, new LineStart());
    }

    @Override
    public List<Fit> propose(Fit present, SearchContext context) {
        List<Fit> lines = context.standsOut(present) ? List.of() : lines(context);
        // A network has one linear part, which holds the user's own linear features too.
        boolean network = context.problem().isNetwork();
        return lines.stream()
                .map(fit -> network ? Networks.plusLine(fit.without(0), 1, fit.term(0), 0) : fit)
                .toList();
    }

    private static List<Fit> lines(SearchContext context) {
        if (context.modelClass().selects()) {
            Fit empty = context.solve(context.base().plusEach(Supports.flat(), Prior.WEAK));
            return List.of(LocalSearch.improve(empty, List.of(new Regrow()), context));
        }
        IndexTerm flat = Supports.flat(context.problem().indexFeatures());
        Refiner fixed = new Refiner(Baselines.SOLVER, 0);
        // The first step uses the prior under which the features would explain about all of the variance.
        Fit start = context.base().plusEach(flat, new Prior(Math.max(1, flat.support().length), 0));
        Fit shrunken = fixed.until(1, 0).solve(context.rows(), start);
        // Under a robust loss, strong shrinkage and a large scale can sustain each other, so an unshrunken line races
        // too.
        boolean both =
                start.loss().robust() && flat.support().length < context.rows().size();
        return both
                ? List.of(shrunken, fixed.solve(context.rows(), context.base().plus(flat, Prior.WEAK)))
                : List.of(shrunken);
    }
}
