package io.github.indexfit.internal.model;

import io.github.indexfit.Family;
import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.likelihood.Likelihoods;
import java.io.Serializable;
import java.util.Locale;

/**
 * Held-out errors for conformal prediction intervals. A row's score is |y − μ| / √V(μ), with V the family's variance.
 *
 * @param count the number of held-out rows
 * @param scores increasing; entry k is the score of rank ⌈(k + 1) · count / length⌉, so all of them if there are few
 */
public record Calibration(long count, double[] scores) implements Serializable {
    public static final Calibration NONE = new Calibration(0, new double[0]);

    /** The score of rank ⌈level · (count + 1)⌉, or the nearest kept above it. */
    public double radius(double level) {
        if (!(level > 0 && level < 1)) {
            throw new InvalidInputException(
                    "The level of an interval must lie between 0 and 1, but was " + level + ". Try 0.9.");
        }
        long rank = (long) Math.ceil(level * (count + 1) - 1e-9);
        if (count == 0) {
            throw new InvalidInputException("This model was fitted without held-out rows, so it has no prediction "
                    + "intervals. Fit it with the default method on at least 20 rows.");
        }
        if (rank > count) {
            throw new InvalidInputException(String.format(
                    Locale.ROOT,
                    "An interval at level %s needs more than the %d held-out rows of this model. "
                            + "Use a level of at most %.3f, or fit on more rows.",
                    level,
                    count,
                    Math.floor(1000.0 * count / (count + 1)) / 1000));
        }
        return scores[(int) ((Math.max(rank, 1) * scores.length + count - 1) / count) - 1];
    }

    /** The end of the interval around a mean: the upper for a positive {@link #radius}, the lower for its negative. */
    public static double bound(Family family, double mean, double signedRadius) {
        return Likelihoods.of(family).bound(mean, signedRadius);
    }
}
