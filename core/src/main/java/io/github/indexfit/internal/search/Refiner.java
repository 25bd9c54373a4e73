package io.github.indexfit.internal.search;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.GaussNewton;
import io.github.indexfit.internal.term.Curve;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Knots;
import io.github.indexfit.internal.term.Spline;

/**
 * Solves on a sample while splines' knots follow their indices.
 *
 * @param intervals the number of intervals of each spline
 */
public record Refiner(GaussNewton solver, int intervals) {
    private static final int STEPS_BETWEEN_MOVES = 8;
    /** Knots stay once every index correlates this well with the one that they were placed on. */
    private static final double SETTLED = 0.9995;

    public Refiner until(int steps, double tolerance) {
        return new Refiner(solver.until(steps, tolerance), intervals);
    }

    public Fit solve(Sample sample, Fit start) {
        Fit fit = start;
        boolean moved = true;
        for (int left = solver.steps(); left > 0; left -= STEPS_BETWEEN_MOVES) {
            Fit placed = moved ? placeIfHarmless(sample, fit) : fit;
            int steps = moved ? Math.min(left, STEPS_BETWEEN_MOVES) : left;
            fit = solver.until(steps, solver.tolerance()).solve(sample, placed);
            if (!moved || !Double.isFinite(fit.total())) {
                break;
            }
            // Knots may follow only in the first half of the steps, so that the rest can converge.
            moved = 2 * (left - STEPS_BETWEEN_MOVES) >= solver.steps() && moved(sample, placed, fit);
            if (fit.converged() && !moved) {
                break;
            }
        }
        return fit;
    }

    /** Terms that largely cancel can lose their balance on new knots, and then keep the old ones. */
    private Fit placeIfHarmless(Sample sample, Fit fit) {
        Fit placed = place(sample, fit);
        boolean optional = fit.terms().size() > 2 && !solver.monotone();
        return optional && !(Scale.total(sample, placed, fit) <= 2 * Scale.total(sample, fit, fit)) ? fit : placed;
    }

    private static boolean moved(Sample sample, Fit before, Fit after) {
        for (int j = 0; j < before.terms().size(); j++) {
            if (before.term(j).curve().hasKnots() && sample.overlap(before.term(j), after.term(j)) < SETTLED) {
                return true;
            }
        }
        return false;
    }

    /** The same model, nearly, with each spline's index scaled to variance 1 and its knots placed anew. */
    public Fit place(Sample sample, Fit fit) {
        Fit placed = fit;
        for (int j = 0; j < fit.terms().size(); j++) {
            if (fit.term(j).curve().hasKnots()) {
                placed = placed.withTerm(j, splined(sample, fit.term(j)));
            }
        }
        return placed;
    }

    /**
     * Any term as a spline on an index of variance 1.
     *
     * @param beyond values of the term's present index that the knots should reach
     */
    public IndexTerm splined(Sample sample, IndexTerm term, double... beyond) {
        double[] z = sample.index(term);
        double deviation = Statistics.deviation(z);
        double scale = deviation > 0 ? deviation : 1;
        Curve curve = term.curve().rescaled(1, scale, 0);
        double factor = 1 / scale;
        if (solver.monotone() && Statistics.covariance(z, values(term.curve(), z)) < 0) {
            curve = curve.mirrored();
            factor = -factor;
        }
        Spline spline =
                Knots.transfer(curve, Knots.place(Dense.scaled(z, factor), intervals, Dense.scaled(beyond, factor)));
        double[] weights = Dense.scaled(term.weights(), factor);
        return new IndexTerm(term.support(), weights, solver.monotone() ? Knots.monotone(spline) : spline);
    }

    public static double[] values(Curve curve, double[] z) {
        double[] values = new double[z.length];
        curve.evaluate(z, z.length, values, new double[z.length]);
        return values;
    }
}
