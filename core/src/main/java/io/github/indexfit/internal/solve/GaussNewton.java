package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.kernels.Kernels;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Damped Gauss-Newton (Levenberg-Marquardt), which is Fisher scoring for a binomial or Poisson response and iterative
 * reweighting for a robust loss. A step costs one pass for the normal equations and one cheap pass for each trial.
 *
 * @param steps the most steps to take
 * @param tolerance stop once a step gains less than this, in units of χ²: the fall in the loss over the dispersion
 * @param tuned whether the priors are learned from the data along the way
 * @param rising whether splines must be non-decreasing; they must be so at the start
 * @param damping the damping of the first step
 */
public record GaussNewton(
        FreeParameters freedom, int steps, double tolerance, boolean tuned, boolean rising, double damping) {
    private static final int MOST_TRIALS = 9;
    /** Above this damping a small gain may only mean a short step. */
    private static final double LIGHT_DAMPING = 1e-4;

    /** A gain in R² that no user would notice. */
    private static final double CREEP = 2e-6;

    public static GaussNewton over(FreeParameters freedom) {
        return new GaussNewton(freedom, 50, 0.01, false, false, 1e-3);
    }

    public GaussNewton withFreedom(FreeParameters newFreedom) {
        return new GaussNewton(newFreedom, steps, tolerance, tuned, rising, damping);
    }

    public GaussNewton until(int mostSteps, double leastGain) {
        return new GaussNewton(freedom, mostSteps, leastGain, tuned, rising, damping);
    }

    public GaussNewton withTuning(boolean learnPriors) {
        return new GaussNewton(freedom, steps, tolerance, learnPriors, rising, damping);
    }

    public GaussNewton withRising(boolean nonDecreasing) {
        return new GaussNewton(freedom, steps, tolerance, tuned, nonDecreasing, damping);
    }

    public GaussNewton withDamping(double firstDamping) {
        return new GaussNewton(freedom, steps, tolerance, tuned, rising, firstDamping);
    }

    /** Improves a fit. A start whose loss is not finite comes back as it is, with an infinite total. */
    public Fit solve(Rows rows, Fit start) {
        return run(rows, start, Thinning.NONE).fit();
    }

    /** A fit, with the quadratic model from which its last step was taken; that is null if no step could be. */
    public record Solution(Fit fit, @Nullable Quadratic quadratic) {}

    /**
     * As {@link #solve}, and keeps the last quadratic model, which saves a pass to whoever needs the curvature. The
     * thinning is given up if a step fails.
     */
    public Solution run(Rows rows, Fit start, Thinning thinning) {
        Descent descent = new Descent(this, rows, start, thinning);
        boolean converged = false;
        for (int step = 0; step < steps && !converged && descent.total != Double.POSITIVE_INFINITY; step++) {
            converged = descent.step();
        }
        Fit fit = new Fit(descent.model, descent.priors, descent.loss, descent.total, descent.freedom, converged);
        return new Solution(fit, descent.last);
    }

    /** The state of one run. */
    private static final class Descent {
        private final GaussNewton settings;
        private final Rows rows;
        private Predictor model;
        private List<Prior> priors;
        private Loss loss;
        private Thinning thinning;
        private double total = Double.NaN;
        private double freedom;
        private double damping;
        private double residualScale;
        private double lastGain;
        private double leastTotal = Double.POSITIVE_INFINITY;
        private @Nullable Quadratic last;

        Descent(GaussNewton settings, Rows rows, Fit start, Thinning thinning) {
            this.thinning = thinning;
            this.settings = settings;
            this.rows = rows;
            model = start.model();
            priors = start.priors();
            loss = start.loss();
            freedom = start.effectiveParameters();
            damping = settings.damping;
            residualScale = loss.likelihood().scaleEstimator().isPresent()
                    ? Evaluation.of(rows, model, loss).scale()
                    : 0;
        }

        /** Takes one step, and tells whether the fit has converged. */
        boolean step() {
            loss = loss.withScale(residualScale);
            Layout layout = new Layout(model, settings.freedom);
            NormalEquations equations = NormalEquations.of(rows, layout, loss, thinning);
            if (!Double.isFinite(equations.total())) {
                total = Double.POSITIVE_INFINITY;
                return false;
            }
            total = equations.total();
            leastTotal = Math.min(leastTotal, total);
            if (!settings.tuned) {
                freedom = layout.size();
            }
            double spare = Math.max(equations.rows() - freedom, settings.tuned ? 1 : equations.rows() / 2.0);
            double dispersion = loss.dispersion(total, spare);
            Quadratic quadratic = new Quadratic(layout, equations, priors, dispersion);
            boolean settled = true;
            if (settings.tuned) {
                double[] root = quadratic.factor(0).inverseRoot();
                Penalty.Update update = quadratic.penalty().update(quadratic.theta(), root);
                settled = Math.abs(update.effectiveParameters() - freedom) < 0.1 + settings.tolerance + 0.01 * freedom;
                priors = update.priors();
                freedom = update.effectiveParameters();
                quadratic = new Quadratic(layout, equations, priors, dispersion);
            }
            last = quadratic;
            return descend(quadratic) && settled;
        }

        private boolean descend(Quadratic quadratic) {
            double[] theta = quadratic.theta();
            double before = total + quadratic.penalty().value(theta);
            double least = settings.tolerance * quadratic.dispersion();
            if (settings.freedom == FreeParameters.INDICES && quadratic.layout().terms() > 1) {
                // Several curves can trade shape for ever smaller gains, which on exact data stay large in χ².
                least = Math.max(
                        least, Math.min(CREEP * (double) quadratic.equations().rows(), 0.02 * total));
            }
            for (int trial = 0; trial < MOST_TRIALS; trial++) {
                double[] moved = settings.rising ? MonotoneStep.of(quadratic, damping) : quadratic.step(damping);
                Predictor candidate = quadratic.layout().modelAt(moved);
                Evaluation evaluation = Evaluation.of(rows, candidate, loss);
                double gain = before - evaluation.total() - quadratic.penalty().value(moved);
                if (gain > 0 && evaluation.total() <= Math.max(total, ceiling(quadratic))) {
                    boolean fullStep = trial > 0 || damping <= LIGHT_DAMPING;
                    model = candidate;
                    total = evaluation.total();
                    residualScale = evaluation.scale();
                    double promised = promised(quadratic, moved);
                    damping *= gain < least && !fullStep
                            ? 0.01
                            : gain > 0.5 * promised ? 0.2 : gain > 0.2 * promised ? 1 : 3;
                    // Where gains fall fast, the next is foreseen as this one times their ratio, with a margin of 3.
                    boolean foreseen = trial == 0 && 30 * gain < lastGain && 3 * gain * gain < least * lastGain;
                    lastGain = gain;
                    return (gain < least || (foreseen && gain < 20 * least)) && fullStep;
                }
                if (promised(quadratic, moved) < least) {
                    return true;
                }
                if (thinning.thins()) {
                    thinning = Thinning.NONE;
                    return false;
                }
                damping = Math.max(damping * 8, trial == 0 ? 1e-6 : 1e-3);
            }
            // Even short steps fail, which is how a minimum on a kink looks, unless the derivatives are not finite.
            damping = settings.damping;
            return Double.isFinite(promised(quadratic, quadratic.step(damping)));
        }

        /**
         * The most that the loss may rise to for the penalty's sake. The penalty grows with the dispersion, so without
         * a limit each rise could pay for a larger one. A standardised constant has a loss of about 1 a row.
         */
        private double ceiling(Quadratic quadratic) {
            return Math.max(4 * leastTotal, Math.min(100 * leastTotal, (double)
                    quadratic.equations().rows()));
        }

        /** (g − Sθ)·δ, which is the model's gain for an undamped step, and half of it for a short one. */
        private static double promised(Quadratic quadratic, double[] moved) {
            double[] step = moved.clone();
            Kernels.get().axpy(-1, quadratic.theta(), 0, step, 0, step.length);
            return Kernels.get().dot(quadratic.descent(), 0, step, 0, step.length);
        }
    }
}
