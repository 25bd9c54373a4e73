package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.linalg.QuasiNewton;
import io.github.indexfit.internal.penalty.GridPrior;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * MacKay's rule for the length scales of a {@link GridPrior}, over the waves of the penalties with one key. With γ held, the
 * marginal likelihood is greatest where Σ (a v² − γ log a) is least, for each wave's precision a and coefficient v. The common
 * factor λ is profiled out, which leaves Γ log Σ eˢ v² − Σ γ s, for the waves' exponents s and Γ = Σ γ.
 */
final class LengthUpdate {
    /** The most that a length may change in one update, as a factor. γ holds only nearby. */
    private static final double LARGEST_CHANGE = 1.3;

    /** Below this many cells a length smooths nothing, and could not grow back. */
    private static final double SHORTEST = 0.25;

    /** Of the logarithm of a length, about its first value. It decides only where the rows say nothing. */
    private static final double PRIOR_DEVIATION = 2;

    private static final int STEPS = 8;

    private final GridPrior grid;
    private final double[] lengths;
    private final List<Wave> waves = new ArrayList<>();

    /** The size is v², with any weight of its row. */
    private record Wave(double[] frequencies, double determined, double size) {}

    LengthUpdate(GridPrior grid, double[] lengths) {
        this.grid = grid;
        this.lengths = lengths;
    }

    /** Takes one row of a penalty, with the share of it that the data determine and its square under the present lengths. */
    void add(int feature, double determined, double square) {
        double[] frequencies = grid.frequencies(feature);
        waves.add(new Wave(
                frequencies, Math.max(0, determined), square / Math.exp(GridPrior.exponent(frequencies, lengths))));
    }

    /** |Rθ|² under other lengths. */
    double squaredSize(double[] other) {
        return waves.stream()
                .mapToDouble(wave -> wave.size() * Math.exp(GridPrior.exponent(wave.frequencies(), other)))
                .sum();
    }

    double[] next() {
        double[] logs = Arrays.stream(lengths).map(Math::log).toArray();
        double[] best = QuasiNewton.minimise(this::cost, logs, STEPS, 1e-4).point();
        Arrays.setAll(
                logs,
                axis -> Math.max(
                        Math.max(SHORTEST, lengths[axis] / LARGEST_CHANGE),
                        Math.min(lengths[axis] * LARGEST_CHANGE, Math.exp(best[axis]))));
        return logs;
    }

    private double cost(double[] logs, double[] gradient) {
        double[] tried = Arrays.stream(logs).map(Math::exp).toArray();
        double total = squaredSize(tried);
        double determined = waves.stream().mapToDouble(Wave::determined).sum();
        double cost = determined * Math.log(total);
        for (int axis = 0; axis < logs.length; axis++) {
            double deviate = (logs[axis] - Math.log(grid.firstLengths()[axis])) / PRIOR_DEVIATION;
            cost += deviate * deviate;
            gradient[axis] = 2 * deviate / PRIOR_DEVIATION;
        }
        for (Wave wave : waves) {
            double exponent = GridPrior.exponent(wave.frequencies(), tried);
            double excess = determined * wave.size() * Math.exp(exponent) / total - wave.determined();
            cost -= wave.determined() * exponent;
            for (int axis = 0; exponent < GridPrior.MOST_EXPONENT && axis < wave.frequencies().length; axis++) {
                double phase = tried[axis] * wave.frequencies()[axis];
                gradient[axis] += excess * phase * phase;
            }
        }
        return cost;
    }
}
