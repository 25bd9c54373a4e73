package io.github.indexfit.internal.network;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.search.Refiner;
import io.github.indexfit.internal.search.Scale;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.FreeParameters;
import io.github.indexfit.internal.solve.GaussNewton;
import io.github.indexfit.internal.solve.Prior;
import io.github.indexfit.internal.solve.Stepwise;
import io.github.indexfit.internal.term.IndexTerm;

/**
 * Solves, prunes and compares networks on one sample, within the user's limits on their shape.
 *
 * @param price the χ² that a parameter must gain to stay
 */
record Trainer(Problem problem, Activation activation, Sample sample, double price) {
    /** Weight decay that vanishes with the noise. It only steadies neurons that few rows determine. */
    static final Prior STEADYING = new Prior(1, 0.1);

    static final GaussNewton SOLVER = GaussNewton.over(FreeParameters.ALL);

    /** The share of the weights that may go between two solves. */
    private static final double PRUNED_SHARE = 0.35;

    private static final int TIDYING_ROWS = 1500;

    /** A ReLU must be on, and off, in more than this share of the rows. */
    private static final double LEAST_ACTIVE = 0.004;

    /** With the extended BIC's price. */
    static Trainer on(Problem problem, Activation activation, Sample sample) {
        return new Trainer(
                problem, activation, sample, Stepwise.price(sample.size(), problem.indexFeatures().length + 1));
    }

    Trainer withSample(Sample other) {
        return on(problem, activation, other);
    }

    Trainer withPrice(double other) {
        return new Trainer(problem, activation, sample, other);
    }

    boolean masked() {
        return problem.options().mask() != null;
    }

    /** The most weights that the rows can determine at once, and that leave a solve quick. */
    int room() {
        return Math.max(2, Math.min(sample.size() * 35 / 100, 300));
    }

    /** Drops idle neurons and takes up to this many steps, until one gains less than χ² = 1. */
    Fit train(Fit start, int steps) {
        return SOLVER.until(steps, 1).solve(sample, tidy(start));
    }

    /** The fit without neurons that are constant or linear on the rows. Those of a given mask stay. */
    Fit tidy(Fit start) {
        Fit fit = start;
        Sample some = sample.first(TIDYING_ROWS);
        for (int j = Network.neurons(start); j > 0 && !masked(); j--) {
            if (idle(fit.term(j), some)) {
                Merger merger = new Merger(activation, sample, fit);
                Merger.Plan plan = merger.plan(j, Network.LINE);
                fit = plan.slope() == 0 || !(plan.left() < plan.variance() / 2)
                        ? fit.without(j).withIntercept(fit.model().intercept() + plan.level())
                        : merger.apply(plan);
            }
        }
        return fit;
    }

    private boolean idle(IndexTerm neuron, Sample some) {
        double[] z = some.index(neuron);
        if (!activation.homogeneous()) {
            double[] values = Refiner.values(neuron.curve(), z);
            return !(Statistics.deviation(values) > 1e-9) || Math.abs(Statistics.correlation(z, values)) > 1 - 1e-10;
        }
        double bias = Activation.curve(neuron).bias();
        int active = 0;
        for (double index : z) {
            active += index + bias > 0 ? 1 : 0;
        }
        return Math.min(active, z.length - active) <= Math.max(1, LEAST_ACTIVE * z.length)
                || Dense.length(neuron.weights()) < 1e-9;
    }

    /** Whether a search may free or remove this weight. A given mask leaves it the linear part alone. */
    boolean selectable(int term, int feature) {
        return (term == Network.LINE || !masked()) && Network.contains(problem.indexFeatures(), feature);
    }

    /** Removes weights from a solved fit, and solves again, until each that is left pays the price. */
    Fit prune(Fit solved) {
        Fit fit = solved;
        while (Double.isFinite(fit.total())) {
            int most = Math.max(2, (int) (PRUNED_SHARE * fit.weightCount()));
            Fit pruned = Stepwise.prune(sample, fit, FreeParameters.ALL, price, most, this::selectable);
            if (pruned.weightCount() == fit.weightCount()) {
                break;
            }
            fit = train(pruned, 4);
        }
        return fit;
    }

    /** The χ² by which the second of two solved fits beats the first. A robust loss takes the smaller of their scales. */
    double fall(Fit present, Fit next) {
        if (!Double.isFinite(next.total()) || !Double.isFinite(present.total())) {
            return Double.isFinite(next.total()) ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
        }
        if (!next.loss().robust()) {
            return next.loss().gain(present.total(), next.total(), sample.size());
        }
        return next.loss().scale() <= present.loss().scale()
                ? Scale.gain(sample, present, next)
                : -Scale.gain(sample, next, present);
    }

    /** The fall in the extended BIC from one solved fit to another. */
    double gain(Fit present, Fit next) {
        return fall(present, next) - price * (Network.parameters(next) - Network.parameters(present));
    }

    /** About the multiplications that one step takes with this many parameters. */
    double stepCost(int parameters) {
        return (double) parameters * (sample.size() * (parameters / 2.0 + 40) + (double) parameters * parameters / 2);
    }
}
