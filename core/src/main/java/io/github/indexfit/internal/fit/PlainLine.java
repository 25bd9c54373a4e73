package io.github.indexfit.internal.fit;

import io.github.indexfit.internal.coding.CodedModel;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.inference.Covariance;
import io.github.indexfit.internal.search.Baselines;
import io.github.indexfit.internal.search.Search;
import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.FreeParameters;
import io.github.indexfit.internal.solve.GaussNewton;
import io.github.indexfit.internal.solve.Quadratic;
import io.github.indexfit.internal.solve.Thinning;
import org.jspecify.annotations.Nullable;

/**
 * A straight model solved again with no ridge. Its coefficients are the ones to report: the intervals of shrunken odds
 * ratios miss far too often when a small level lies far from the others.
 */
record PlainLine(CodedModel model, Covariance covariance) {
    /** Null if the fit has a curve or no ridge, or lies within a hundredth of a standard error of the plain one already. */
    static @Nullable PlainLine of(Preparation prepared, Fit fit, Covariance unshrunken) {
        if (Search.bends(fit) > 0
                || !fit.model().isPlain()
                || !prepared.problem().shrinks()
                || unshrunken.stepGain() < Threshold.EXACT_TOLERANCE.get()) {
            return null;
        }
        Rows rows = prepared.standardised();
        Thinning thinning =
                Thinning.of(rows, prepared.survey().rows(), prepared.problem().all(), fit, FreeParameters.ALL);
        GaussNewton solver = Baselines.SOLVER.until(Baselines.SOLVER.steps(), Threshold.EXACT_TOLERANCE.get());
        GaussNewton.Solution plain = solver.run(rows, fit.unshrunken(), thinning);
        Quadratic quadratic = plain.quadratic();
        return !Double.isFinite(plain.fit().total())
                ? null
                : new PlainLine(
                        new CodedModel(
                                prepared.coding(), prepared.units(), plain.fit().model()),
                        Covariance.of(
                                rows,
                                plain.fit(),
                                quadratic != null ? quadratic : Quadratic.around(rows, plain.fit(), FreeParameters.ALL),
                                false));
    }
}
