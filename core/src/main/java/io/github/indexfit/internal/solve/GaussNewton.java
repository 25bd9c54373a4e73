package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.data.Rows;
import org.jspecify.annotations.Nullable;

/**
 * Damped Gauss-Newton (Levenberg-Marquardt), which is Fisher scoring for a generalised linear model and iterative
 * reweighting for a robust loss. A step costs one pass for the normal equations and one cheap pass for each trial.
 *
 * @param steps the most steps to take
 * @param tolerance stop once a step gains less than this, in units of χ²: the fall in the loss over the dispersion
 * @param tuned whether the priors are learned from the data along the way
 * @param monotone whether splines must be non-decreasing; they must be so at the start
 * @param damping the damping of the first step
 */
public record GaussNewton(
        FreeParameters freedom, int steps, double tolerance, boolean tuned, boolean monotone, double damping) {

    public static GaussNewton over(FreeParameters freedom) {
        return new GaussNewton(freedom, 50, 0.01, false, false, 1e-3);
    }

    public GaussNewton withFreedom(FreeParameters newFreedom) {
        return new GaussNewton(newFreedom, steps, tolerance, tuned, monotone, damping);
    }

    public GaussNewton until(int mostSteps, double leastGain) {
        return new GaussNewton(freedom, mostSteps, leastGain, tuned, monotone, damping);
    }

    public GaussNewton withTuning(boolean learnPriors) {
        return new GaussNewton(freedom, steps, tolerance, learnPriors, monotone, damping);
    }

    public GaussNewton withMonotone(boolean nonDecreasing) {
        return new GaussNewton(freedom, steps, tolerance, tuned, nonDecreasing, damping);
    }

    public GaussNewton withDamping(double firstDamping) {
        return new GaussNewton(freedom, steps, tolerance, tuned, monotone, firstDamping);
    }

    /** Improves a fit. A start whose loss is not finite comes back as it is, with an infinite total. */
    public Fit solve(Rows rows, Fit start) {
        return run(rows, start, Thinning.NONE).fit();
    }

    /** A fit, with the quadratic model from which its last step was taken; that is null if no step could be, or if it formed no whole matrix. */
    public record Solution(Fit fit, @Nullable Quadratic quadratic) {}

    /**
     * As {@link #solve}, and keeps the last quadratic model, which saves a pass to whoever needs the curvature. The
     * thinning is given up if a step fails.
     */
    public Solution run(Rows rows, Fit start, Thinning thinning) {
        Layout layout = new Layout(start.model(), freedom);
        return run(
                rows,
                start,
                thinning,
                thinning.thins() ? Partition.whole(layout) : Partition.cheapest(rows, layout, 1));
    }

    Solution run(Rows rows, Fit start, Thinning thinning, Partition partition) {
        return new DampedDescent(this, rows, start, thinning, partition).run();
    }
}
