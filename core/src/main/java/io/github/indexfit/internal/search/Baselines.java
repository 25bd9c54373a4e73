package io.github.indexfit.internal.search;

import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.likelihood.PredictorAxis;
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

    private Baselines() {}

    /** The intercept alone. */
    public static Fit constant(Sample sample, Loss loss) {
        Predictor start = nothing(loss);
        if (loss.predictors() == 1) {
            start = start.withIntercepts(loss.likelihood().startingIntercept(sample.labels(), sample.predictor(start)));
        }
        return SOLVER.solve(sample, Fit.start(start, Prior.NONE, loss));
    }

    /** η = 0. */
    public static Predictor nothing(Loss loss) {
        return new Predictor(new double[loss.predictors()], List.of());
    }

    /** Each row's {@linkplain Likelihood#residual residual} at its offset. */
    public static double[] residuals(Sample sample, Loss loss) {
        return residuals(sample, nothing(loss), loss);
    }

    /** Each row's residual at a model, along its first axis. */
    public static double[] residuals(Sample sample, Predictor model, Loss loss) {
        PredictorAxis axis = loss.likelihood()
                .axes(sample.responses(), sample.predictor(model))
                .get(0);
        double[] residuals = new double[sample.size()];
        for (int i = 0; i < residuals.length; i++) {
            residuals[i] = axis.likelihood().residual(axis.labels()[i], axis.offsets()[i]);
        }
        return residuals;
    }

    /** The intercept and the linear part, if there is one, whose terms then come first in every later model. */
    public static Fit base(Sample sample, Problem problem) {
        Fit constant = constant(sample, problem.loss()).withColumns(problem.columnPriors());
        int[] features = problem.linearFeatures();
        // These coefficients are what the user asked about, so they are shrunk only if the rows cannot carry them.
        boolean carried =
                features.length > 0 && Threshold.FEW_ROWS_PER_PARAMETER.get() * features.length <= sample.size();
        return problem.firstTerm() == 0
                ? constant
                : SOLVER.solve(sample, constant.plusEach(Supports.flat(features), carried ? Prior.NONE : Prior.WEAK));
    }

    /** The residuals of the intercept alone, beyond the offsets, with mean 0. */
    public static double[] centredResiduals(Sample sample, Loss loss) {
        return Statistics.centred(residuals(sample, constant(sample, loss).model(), loss));
    }
}
