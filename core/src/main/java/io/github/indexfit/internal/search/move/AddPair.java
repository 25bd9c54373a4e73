package io.github.indexfit.internal.search.move;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.search.Baselines;
import io.github.indexfit.internal.search.Move;
import io.github.indexfit.internal.search.PairScreen;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.search.Refiner;
import io.github.indexfit.internal.search.Remainder;
import io.github.indexfit.internal.search.SearchContext;
import io.github.indexfit.internal.search.Supports;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.FreeParameters;
import io.github.indexfit.internal.solve.Prior;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Line;
import java.util.Arrays;
import java.util.List;

/**
 * Adds two indices for a pair of features that act together, which no single direction shows. A product a · f(b) is nearly
 * the difference of two curves of b + εa and b − εa.
 *
 * @param most the most indices of a model
 */
public record AddPair(int most) implements Move {
    private static final double[] TILTS = {0.2, 1, 5};

    @Override
    public List<Fit> propose(Fit present, SearchContext context) {
        Problem problem = context.problem();

        if (problem.size(present) + 2 > most || !context.mayGrow(present)) {
            return List.of();
        }
        int[] numbers = Arrays.stream(problem.indexFeatures())
                .filter(problem.roles()::isNumber)
                .toArray();
        Remainder remainder =
                Remainder.of(context.rows(), present.model(), problem.loss(), 1).get(0);
        return PairScreen.of(remainder.rows(), numbers, remainder.loss()).stream()
                .limit(1)
                .flatMap(pair -> Arrays.stream(TILTS)
                        .mapToObj(tilt -> with(present, pair, tilt, Dense.unit(remainder.loadings()), context)))
                .toList();
    }

    private static Fit with(Fit present, PairScreen.Pair pair, double tilt, double[] loadings, SearchContext context) {
        Refiner refiner = context.modelClass().refiner();
        Fit fit = present;
        for (double sign : new double[] {1, -1}) {
            IndexTerm term = Supports.plus(
                    new IndexTerm(new int[] {pair.first()}, new double[] {1}, new Line(0, 0)),
                    sign * tilt,
                    new IndexTerm(new int[] {pair.second()}, new double[] {1}, new Line(0, 0)));
            fit = fit.plus(
                    refiner.splined(
                                    context.rows(),
                                    context.modelClass().selects()
                                            ? term
                                            : term.withSupport(context.problem().indexFeatures()))
                            .withLoadings(loadings),
                    Prior.WEAK);
        }
        return Baselines.SOLVER
                .withFreedom(FreeParameters.CURVES)
                .withMonotone(refiner.solver().monotone())
                .until(2, 1)
                .solve(context.rows(), fit);
    }
}
