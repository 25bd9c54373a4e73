package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.kernels.Kernels;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run of {@link GaussNewton}: its state, its steps and its rules for stopping. */
final class DampedDescent {
    private static final int MOST_TRIALS = 9;

    /** Above this damping a small gain may only mean a short step. */
    private static final double LIGHT_DAMPING = 1e-4;

    /** Only poor steps raise the damping above this. */
    private static final double HEAVY_DAMPING = 1e-2;

    /** A gain in R² that no user would notice. */
    private static final double NEGLIGIBLE_R2 = 2e-6;

    /** A step that gains this many tolerances is never the last. */
    private static final double LAST_STEP = 20;

    private final GaussNewton settings;
    private final Rows rows;
    private Predictor model;
    private List<Prior> priors;
    private ColumnPriors columns;
    private Loss loss;
    private Thinning thinning;
    private Partition partition;
    private double total = Double.NaN;
    private double effectiveParameters;
    private double damping;
    private double residualScale;
    private double scaleGain;
    private double lastGain;
    private double leastTotal = Double.POSITIVE_INFINITY;
    private @Nullable Quadratic last;

    /** The equations at the present model, if the last step has formed them already. */
    private @Nullable NormalEquations ahead;

    /** The last trial of the present step, if failures had shortened it; else null. */
    private double @Nullable [] failedStep;

    DampedDescent(GaussNewton settings, Rows rows, Fit start, Thinning thinning, Partition partition) {
        this.partition = partition;
        this.settings = settings;
        this.rows = rows;
        this.thinning = thinning;
        model = start.model();
        priors = start.priors();
        columns = start.columns();
        loss = start.loss();
        effectiveParameters = start.effectiveParameters();
        damping = settings.damping();
        if (loss.likelihood().scaleEstimator().isPresent()) {
            keepScale(Evaluation.of(rows, model, loss));
        }
    }

    private void keepScale(Evaluation evaluation) {
        residualScale = evaluation.scale();
        scaleGain = evaluation.scaleGain();
    }

    GaussNewton.Solution run() {
        StopReason reason = null;
        for (int step = 0; step < settings.steps() && reason == null; step++) {
            reason = step(step + 1 < settings.steps());
        }
        Fit fit = new Fit(
                model,
                priors,
                columns,
                loss,
                total,
                effectiveParameters,
                reason == null ? StopReason.STEP_LIMIT : reason);
        return new GaussNewton.Solution(fit, last);
    }

    /** Takes one step. Returns null to go on. */
    private @Nullable StopReason step(boolean mayGoOn) {
        loss = loss.withScale(residualScale);
        Layout layout = new Layout(model, settings.freedom());
        NormalEquations equations = ahead != null ? ahead : NormalEquations.of(rows, layout, loss, thinning, partition);
        ahead = null;
        if (!Double.isFinite(equations.total())) {
            total = Double.POSITIVE_INFINITY;
            return StopReason.NOT_FINITE;
        }
        total = equations.total();
        leastTotal = Math.min(leastTotal, total);
        if (!settings.tuned()) {
            effectiveParameters = layout.size();
        }
        double spare = Math.max(
                loss.spareRows((double) equations.rows(), effectiveParameters),
                settings.tuned() ? 1 : equations.rows() / 2.0);
        double dispersion = loss.dispersion(total, spare);
        Quadratic quadratic = new Quadratic(layout, equations, priors, columns, dispersion);
        boolean settled = true;
        if (settings.tuned()) {
            PrecisionUpdate update = PrecisionUpdate.of(quadratic, priors, columns);
            settled = Math.abs(update.effectiveParameters() - effectiveParameters)
                    < 0.1 + settings.tolerance() + 0.01 * effectiveParameters;
            priors = update.priors();
            effectiveParameters = update.effectiveParameters();
            columns = update.columns();
            quadratic = new Quadratic(layout, equations, priors, columns, dispersion);
        }
        last = partition.isWhole() ? quadratic : null;
        boolean finished = descend(quadratic, mayGoOn);
        if (equations.overspent()) {
            // Correlated features slow conjugate gradients down, and do nothing to a factorisation.
            partition = Partition.whole(layout);
            return null;
        }
        double[] failed = failedStep;
        if (finished && failed != null && !Double.isFinite(Dense.dot(quadratic.descent(), failed))) {
            return StopReason.NOT_FINITE;
        }
        if (finished && scaleGain > settings.tolerance()) {
            keepScale(Evaluation.of(rows, model, loss.withScale(residualScale)));
            return null;
        }
        if (!finished || !settled) {
            return null;
        }
        if (failed == null) {
            return StopReason.SMALL_GAIN;
        }
        return SlopeCheck.findsFault(rows, layout, partition, loss, failed)
                ? StopReason.WRONG_DERIVATIVES
                : StopReason.KINK_OR_BOUND;
    }

    /** Tries ever shorter steps until one gains, and tells whether nothing more is to be gained. */
    private boolean descend(Quadratic quadratic, boolean mayGoOn) {
        double before = total + quadratic.penalty().value(quadratic.theta());
        double least = leastGain(quadratic);
        failedStep = null;
        for (int trial = 0; trial < MOST_TRIALS; trial++) {
            double[] moved = settings.monotone() ? MonotoneStep.of(quadratic, damping) : quadratic.step(damping);
            double[] step = moved.clone();
            Kernels.get().axpy(-1, quadratic.theta(), 0, step, 0, step.length);
            // (g − Sθ)·δ is the quadratic model's gain for an undamped step, and half of it for a short one.
            double promised = Dense.dot(quadratic.descent(), step);
            Predictor candidate = quadratic.layout().modelAt(moved);
            NormalEquations next = mayGoOn && trial == 0 && isSafe(promised, least)
                    ? NormalEquations.of(rows, new Layout(candidate, settings.freedom()), loss, thinning, partition)
                    : null;
            Evaluation evaluation =
                    next != null ? new Evaluation(next.total(), 0, 0) : Evaluation.of(rows, candidate, loss);
            double gain = before - evaluation.total() - quadratic.penalty().value(moved);
            if (gain > 0 && evaluation.total() <= Math.max(total, ceiling(quadratic))) {
                model = candidate;
                ahead = next;
                total = evaluation.total();
                keepScale(evaluation);
                failedStep = trial == 0 ? null : step;
                return accept(gain, promised, least, trial == 0);
            }
            if (promised < least && trial == 0 && damping <= HEAVY_DAMPING) {
                return true;
            }
            failedStep = step;
            if (promised < least) {
                return true;
            }
            if (thinning.thins()) {
                thinning = Thinning.NONE;
                return false;
            }
            damping = Math.max(damping * 8, trial == 0 ? 1e-6 : 1e-3);
        }
        damping = settings.damping();
        return true;
    }

    /** Whether a step should gain, and not be the last. The next step's pass then gives its loss, which saves a pass. */
    private boolean isSafe(double promised, double least) {
        return damping <= LIGHT_DAMPING
                && promised > LAST_STEP * least
                && partition.isWhole()
                && loss.likelihood().scaleEstimator().isEmpty();
    }

    /** Adapts the damping to a step that gained, and tells whether that step should be the last. */
    private boolean accept(double gain, double promised, double least, boolean firstTrial) {
        boolean fullStep = !firstTrial || damping <= LIGHT_DAMPING;
        damping *= gain < least && !fullStep ? 0.01 : gain > 0.5 * promised ? 0.2 : gain > 0.2 * promised ? 1 : 3;
        // Where gains fall fast, the next is predicted as this one times their ratio, with a margin of 3.
        boolean nextIsSmall = firstTrial && 30 * gain < lastGain && 3 * gain * gain < least * lastGain;
        lastGain = gain;
        return (gain < least || (nextIsSmall && gain < LAST_STEP * least)) && fullStep;
    }

    /**
     * The tolerance, in units of the loss. Several curves that can stretch can trade shape for ever smaller gains, which
     * on exact data stay large in χ², so they also stop at a negligible gain in R².
     */
    private double leastGain(Quadratic quadratic) {
        double least = settings.tolerance() * quadratic.dispersion();
        boolean tradeShape =
                settings.freedom() == FreeParameters.ALL && model.terms().size() > 1 && model.bends() > 0;
        for (IndexTerm term : model.terms()) {
            tradeShape &= term.curve().absorbsScale() || term.curve().isLinear();
        }
        double negligible =
                Math.min(NEGLIGIBLE_R2 * (double) quadratic.equations().rows(), 0.02 * total);
        return tradeShape ? Math.max(least, negligible) : least;
    }

    /**
     * The most that the loss may rise to for the penalty's sake. The penalty grows with the dispersion, so without a
     * limit each rise could pay for a larger one. A standardised constant has a loss of about 1 a row.
     */
    private double ceiling(Quadratic quadratic) {
        return Math.max(4 * leastTotal, Math.min(100 * leastTotal, (double)
                quadratic.equations().rows()));
    }
}
