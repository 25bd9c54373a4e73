package io.github.indexfit.internal.search;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.FreeParameters;
import io.github.indexfit.internal.solve.GaussNewton;
import io.github.indexfit.internal.term.Curve;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Knots;
import io.github.indexfit.internal.term.Spline;
import io.github.indexfit.internal.term.SplineBasis;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Solves on a sample while splines' knots follow their indices.
 *
 * @param intervals the number of intervals of each spline
 */
public record Refiner(GaussNewton solver, int intervals) {

    public Refiner until(int steps, double tolerance) {
        return new Refiner(solver.until(steps, tolerance), intervals);
    }

    public Refiner over(FreeParameters free) {
        return new Refiner(solver.withFreedom(free), intervals);
    }

    /**
     * A larger loss raises a learned penalty, and that raises the loss, so learning can run away. If it has cost more
     * than all the weights' price, the priors stay as they were.
     */
    public Fit solve(Sample sample, Fit start) {
        if (RowSpace.suits(sample, start)) {
            return RowSpace.solve(sample, start, this);
        }
        Fit fit = descend(sample, start);
        boolean collapsed = solver.tuned() && Threshold.RUNAWAY.get() * fit.effectiveParameters() < fit.weightCount();
        double price = Criterion.on(Problem.Split.none(sample)).price(fit.weightCount(), fit.loss());
        boolean ranAway = collapsed && Criterion.fall(sample, fit, start) > price + Threshold.CLOSE.get();
        return ranAway ? new Refiner(solver.withTuning(false), intervals).descend(sample, start) : fit;
    }

    private Fit descend(Sample sample, Fit start) {
        Fit fit = start;
        boolean moved = start.terms().stream().anyMatch(term -> term.curve().hasKnots());
        int between = Threshold.STEPS.count() / 2;
        for (int left = solver.steps(); left > 0; left -= between) {
            Fit placed = moved ? placeIfHarmless(sample, fit) : fit;
            int steps = moved ? Math.min(left, between) : left;
            fit = solver.until(steps, solver.tolerance()).solve(sample, placed);
            if (!moved || !Double.isFinite(fit.total())) {
                break;
            }
            // Knots may follow only in the first half of the steps, so that the rest can converge.
            moved = 2 * (left - between) >= solver.steps() && moved(sample.through(fit.model()), placed, fit);
            if (fit.converged() && !moved) {
                break;
            }
        }
        return fit;
    }

    private static boolean moved(Sample sample, Fit before, Fit after) {
        IntPredicate moved = j -> sample.overlap(before.term(j), after.term(j)) < Threshold.KNOTS_SETTLED.get();
        return IntStream.range(0, before.terms().size())
                .anyMatch(j -> before.term(j).curve().hasKnots() && moved.test(j));
    }

    /** The same model, nearly, on new knots. Terms that largely cancel can lose their balance, and then keep the old ones. */
    private Fit placeIfHarmless(Sample sample, Fit fit) {
        Sample read = sample.through(fit.model());
        Fit placed = fit;
        for (int j = 0; j < fit.terms().size(); j++) {
            placed = fit.term(j).curve().hasKnots()
                    ? placed.withTerm(j, splined(read, fit.term(j).withUnitLoadings(false)))
                    : placed;
        }
        boolean optional = fit.terms().size() > 1 && !solver.monotone();
        return optional && !(Criterion.ratio(sample, placed, fit) <= Threshold.RUNAWAY.get()) ? fit : placed;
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
        if (solver.monotone() && Statistics.covariance(z, term.curve().values(z)) < 0) {
            curve = curve.mirrored();
            factor = -factor;
        }
        SplineBasis basis = Knots.place(Dense.scaled(z, factor), intervals, Dense.scaled(beyond, factor));
        Spline spline = Knots.transfer(curve, basis);
        double[] weights = Dense.scaled(term.weights(), factor);
        return new IndexTerm(
                term.support(), weights, solver.monotone() ? Knots.monotone(spline) : spline, term.loadings());
    }
}
