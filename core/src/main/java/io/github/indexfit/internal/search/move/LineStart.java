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
import io.github.indexfit.internal.spec.ModelKind;
import java.util.List;

/** Starts a linear model: ridge regression, or forward selection if the class selects features. */
public final class LineStart implements Move {
    public static ModelClass modelClass(boolean sparse) {
        return ModelClass.of(new Refiner(Baselines.SOLVER.withTuning(!sparse), 0), sparse, new LineStart());
    }

    @Override
    public List<Fit> propose(Fit present, SearchContext context) {
        if (context.standsOut(present)) {
            return List.of();
        }
        Fit line = on(context);
        // A network has one linear part, which holds the user's own linear features too.
        boolean network = context.problem().options().kind() == ModelKind.NETWORK;
        return List.of(network ? Networks.plusLine(line.without(0), 1, line.term(0), 0) : line);
    }

    /** The base plus a line in the index features, solved on the context's rows. */
    private static Fit on(SearchContext context) {
        if (context.modelClass().selects()) {
            Fit empty = context.solve(context.base().plus(Supports.flat(), Prior.WEAK));
            return LocalSearch.improve(empty, List.of(new Regrow()), context);
        }
        int[] features = context.problem().indexFeatures();
        // The first step uses the prior under which the features would explain about all of the variance.
        Fit start = context.base().plus(Supports.flat(features), new Prior(Math.max(1, features.length), 0));
        return context.solve(new Refiner(Baselines.SOLVER, 0).until(1, 0).solve(context.rows(), start));
    }
}
