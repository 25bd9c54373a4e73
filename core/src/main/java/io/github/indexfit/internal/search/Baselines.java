package io.github.indexfit.internal.search;

import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.FreeParameters;
import io.github.indexfit.internal.solve.GaussNewton;
import io.github.indexfit.internal.solve.Prior;
import io.github.indexfit.internal.term.Predictor;
import java.util.List;

/** The constant and the linear part, from which every model starts. */
public final class Baselines {
    /** A linear model needs no damping. */
    public static final GaussNewton SOLVER =
            GaussNewton.over(FreeParameters.ALL).withDamping(1e-6);

    private static final Predictor NOTHING = new Predictor(0, List.of());

    private Baselines() {}

    /** The intercept alone. */
    public static Fit constant(Sample sample, Loss loss) {
        double level = loss.likelihood().startingIntercept(sample.labels(), sample.predictor(NOTHING));
        return SOLVER.solve(sample, Fit.start(new Predictor(level, List.of()), Prior.NONE, loss));
    }

    /** Each row's {@linkplain Likelihood#residual residual} at its offset. */
    public static double[] residuals(Sample sample, Loss loss) {
        return residuals(sample, NOTHING, loss);
    }

    /** Each row's residual at a model. */
    public static double[] residuals(Sample sample, Predictor model, Loss loss) {
        double[] residuals = sample.labels();
        double[] eta = sample.predictor(model);
        for (int i = 0; i < eta.length; i++) {
            residuals[i] = loss.likelihood().residual(residuals[i], eta[i]);
        }
        return residuals;
    }

    /** The intercept and the linear part, if there is one, which is then term 0 of every later model. */
    public static Fit base(Sample sample, Problem problem) {
        Fit constant = constant(sample, problem.loss()).withColumns(problem.columnPriors());
        int[] features = problem.linearFeatures();
        // These coefficients are what the user asked about, so they are shrunk only if the rows cannot carry them.
        boolean carried =
                features.length > 0 && Threshold.FEW_ROWS_PER_PARAMETER.get() * features.length <= sample.size();
        return problem.firstTerm() == 0
                ? constant
                : SOLVER.solve(sample, constant.plus(Supports.flat(features), carried ? Prior.NONE : Prior.WEAK));
    }

    /** The residuals of the intercept alone, beyond the offsets, with mean 0. */
    public static double[] centredResiduals(Sample sample, Loss loss) {
        return Statistics.centred(residuals(sample, constant(sample, loss).model(), loss));
    }
}
