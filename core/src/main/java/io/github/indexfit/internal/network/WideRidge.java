package io.github.indexfit.internal.network;

import io.github.indexfit.internal.search.Baselines;
import io.github.indexfit.internal.search.Outcome;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.search.RowSpace;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.Option;
import java.util.List;

/** Ridge regression for a problem so wide that its linear baseline selects features instead. */
final class WideRidge {
    /** A step takes the cube of the smaller of the numbers of rows and features. */
    private static final int LARGEST_ORDER = 1200;

    private static final int LEAST_FEATURES = 200;

    private WideRidge() {}

    static boolean applies(Problem problem) {
        int features = problem.indexFeatures().length;
        int rows = problem.all().size();
        return problem.options().terms() == 0
                && problem.options().keep() == 0
                && features > Math.min(LEAST_FEATURES, rows)
                && Math.min(features, rows) <= LARGEST_ORDER;
    }

    static Outcome solve(Problem problem) {
        FitOptions plain = problem.options().with(Option.MODEL, "single");
        Problem dense =
                Problem.of(problem.all(), problem.indexFeatures(), problem.linearFeatures(), problem.loss(), plain);
        return dense.indexFeatures().length > dense.all().size() ? RowSpace.solve(dense, WideRidge::line) : line(dense);
    }

    private static Outcome line(Problem problem) {
        Fit trained = Baselines.line(problem.train(), Baselines.base(problem.train(), problem), problem);
        Fit fit = Shrinkage.SOLVER.until(30, 0.5).withDamping(1e-6).solve(problem.all(), trained);
        return new Outcome(fit, trained, trained, null, Shrinkage.SOLVER, List.of(), List.of(), List.of());
    }
}
