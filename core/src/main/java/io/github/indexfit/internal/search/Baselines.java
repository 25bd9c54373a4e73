package io.github.indexfit.internal.search;

import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.FreeParameters;
import io.github.indexfit.internal.solve.GaussNewton;
import io.github.indexfit.internal.solve.Prior;
import io.github.indexfit.internal.solve.Stepwise;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.spec.Option;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Line;
import io.github.indexfit.internal.term.Predictor;
import java.util.Arrays;
import java.util.List;

/** The simple models that every fit has to beat: a constant and a line. */
public final class Baselines {
    private static final GaussNewton SOLVER =
            GaussNewton.over(FreeParameters.ALL).withDamping(1e-6);
    private static final Predictor NOTHING = new Predictor(0, List.of());

    private static final int MOST_DENSE_FEATURES = 400;

    private Baselines() {}

    /** The intercept alone. */
    public static Fit constant(Sample sample, Loss loss) {
        double level = loss.likelihood().startingIntercept(sample.labels(), sample.predictor(NOTHING));
        return SOLVER.solve(sample, Fit.start(new Predictor(level, List.of()), Prior.NONE, loss));
    }

    /** y − h(η) for each row. */
    public static double[] residuals(Sample sample, Predictor model, Loss loss) {
        double[] residuals = sample.labels();
        double[] eta = sample.predictor(model);
        for (int i = 0; i < eta.length; i++) {
            residuals[i] -= loss.likelihood().mean(eta[i]);
        }
        return residuals;
    }

    /** The intercept and the separate linear part, if there is one, which is then term 0 of every later model. */
    public static Fit base(Sample sample, Problem problem) {
        Fit constant = constant(sample, problem.loss());
        int[] features = problem.linearFeatures();
        // These coefficients are what the user asked about, so they are shrunk only if the rows cannot carry them.
        Prior prior = 5 * features.length <= sample.size() ? Prior.NONE : Prior.WEAK;
        return features.length == 0 ? constant : SOLVER.solve(sample, constant.plus(flat(features), prior));
    }

    /** The base plus a line in the index features: ridge regression, or stepwise selection if the model is sparse and wide. */
    public static Fit line(Sample sample, Fit base, Problem problem) {
        int[] features = problem.indexFeatures();
        boolean wide =
                features.length > Math.min(MOST_DENSE_FEATURES, problem.all().size());
        if (problem.options().is(Option.SPARSE) || (wide && problem.options().kind() == ModelKind.NETWORK)) {
            return new Selection(problem, SOLVER).run(sample, base.plus(flat(new int[0]), Prior.WEAK));
        }
        // The first step uses the prior under which the features would explain about all of the variance.
        Fit start = base.plus(flat(features), new Prior(Math.max(1, features.length), 0));
        Fit first = SOLVER.until(1, 0).solve(sample, start);
        return SOLVER.withTuning(true).until(30, 0.01).solve(sample, first);
    }

    /** The price, in units of χ², that a search over this many candidates may gain from noise alone. */
    public static double selectionPrice(Fit fit, Problem problem, long rows) {
        return fit.weightCount() * Stepwise.price(rows, problem.indexFeatures().length);
    }

    /** A linear term on these features with all weights 0. */
    public static IndexTerm flat(int[] features) {
        return new IndexTerm(Arrays.copyOf(features, features.length), new double[features.length], new Line(1, 0));
    }
}
