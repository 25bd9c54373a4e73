package io.github.indexfit.internal.network;

import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.search.Scale;
import io.github.indexfit.internal.solve.Fit;

/** Compares networks by how well they can be expected to predict. */
final class Judge {
    /** The χ² that one effective parameter must gain on the training rows. Akaike's 2 ignores the search. */
    private static final double PRICE = 2;

    /** The prices by which each narrowly kept weight flatters a pruned network. */
    private static final double FLATTERY = 2;

    private Judge() {}

    /**
     * The χ² by which {@code next} beats {@code present}, both solved without the held-out fold: its gain on that fold,
     * plus its gain on the training rows net of its parameters.
     */
    static double gain(Problem problem, Fit present, Fit next) {
        int rows = problem.train().size();
        return Scale.gain(problem.train(), present, next)
                + Scale.gain(problem.held(), present, next)
                + price(present, rows)
                - price(next, rows);
    }

    /**
     * The χ² by which a shrunken network beats a pruned one. The search for the pruned one saw the held-out rows, and
     * each weight that it kept by a narrow margin flatters it.
     */
    static double lead(Trainer trainer, Fit shrunken, Fit pruned, Sparsity sparsity) {
        Fit trained = Trainer.SOLVER.until(6, 1).solve(trainer.problem().train(), pruned);
        double flattery = 2 * trained.effectiveParameters() + FLATTERY * trainer.price() * sparsity.marginal();
        return gain(trainer.problem(), trained, shrunken) + flattery - shrunken.effectiveParameters();
    }

    /** As in generalised cross-validation, parameters cost more as they near the number of rows. */
    private static double price(Fit fit, int rows) {
        return -PRICE * rows * Math.log(Math.max(0.01, 1 - fit.effectiveParameters() / rows));
    }
}
