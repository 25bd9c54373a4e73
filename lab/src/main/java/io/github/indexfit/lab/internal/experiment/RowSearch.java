package io.github.indexfit.lab.internal.experiment;

import io.github.indexfit.lab.internal.baseline.BaselineProblem;
import io.github.indexfit.lab.internal.baseline.Method;
import io.github.indexfit.lab.internal.simulate.Noise;
import io.github.indexfit.lab.internal.simulate.Scenario;
import io.github.indexfit.lab.internal.simulate.SimulatedRows;
import io.github.indexfit.lab.internal.simulate.StandardLink;
import java.util.HashMap;
import java.util.Map;

/** The fewest rows, on a grid of ratio √2, at which a method reaches an overlap. Not thread-safe. */
final class RowSearch {
    /** The noise of every search, against the link's standard deviation. */
    static final double NOISE = 0.1;

    /**
     * Up to this many rows a success must be confirmed, since under a steep link one extreme row can give the direction
     * by chance.
     */
    private static final int FLUKE_ROWS = 2_048;

    private final SimulatedRows draws;
    private final Method method;
    private final long seed;
    private final int lowest;
    private final int highest;
    private final Map<Integer, Double> overlaps = new HashMap<>();

    RowSearch(SimulatedRows draws, Method method, int mostRows, long seed) {
        this.draws = draws;
        this.method = method;
        this.seed = seed;
        this.highest = step(mostRows);
        this.lowest = Math.min(
                highest, step(Math.max(16, draws.simulation().scenario().features())));
    }

    static SimulatedRows draws(StandardLink link, int features, long seed) {
        return new SimulatedRows(
                Scenario.single(link, features, Noise.GAUSSIAN, NOISE).plant(seed));
    }

    private static int step(int rows) {
        return (int) Math.floor(2 * Math.log(rows + 0.5) / Math.log(2));
    }

    /** Doubles the rows until the overlap is reached, then looks half a step back. Infinite if it never is. */
    double rowsFor(double overlap) {
        for (int step = lowest; step <= highest + 1; step += 2) {
            int tried = Math.min(step, highest);
            if (overlapAt(tried) >= overlap && (rows(tried) > FLUKE_ROWS || lasts(tried, overlap))) {
                return rows(tried > lowest && overlapAt(tried - 1) >= overlap ? tried - 1 : tried);
            }
        }
        return Double.POSITIVE_INFINITY;
    }

    /** Whether a success repeats with four times the rows. */
    private boolean lasts(int step, double overlap) {
        return overlapAt(Math.min(highest, step + 4)) >= overlap;
    }

    private static int rows(int step) {
        return (int) Math.rint(Math.pow(2, step / 2.0));
    }

    private double overlapAt(int step) {
        return overlaps.computeIfAbsent(step, unused -> {
            BaselineProblem trial = BaselineProblem.of(draws, rows(step), seed);
            return trial.overlap(method.direction(trial));
        });
    }
}
