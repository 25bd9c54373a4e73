package io.github.indexfit.internal.model;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.likelihood.Likelihood;

/**
 * The split conformal intervals of model format 1: μ ± s √V(μ), where s is a quantile of the held-out rows' scores
 * |y − μ| / √V(μ). They ignore margins, so that such a file gives the intervals that it always gave.
 *
 * @param count the number of held-out rows
 * @param scores increasing; entry k is the score of rank ⌈(k + 1) · count / length⌉, so all of them if there are few
 */
public record SymmetricScores(long count, double[] scores) implements Calibration {

    @Override
    public Rule at(double level, Likelihood likelihood) {
        double radius = radius(level);
        return (filled, eta, margins) -> {
            double[][] ends = new double[2][eta.length];
            for (int i = 0; i < eta.length; i++) {
                double mean = likelihood.mean(eta[i]);
                ends[0][i] = likelihood.bound(mean, -radius);
                ends[1][i] = likelihood.bound(mean, radius);
            }
            return ends;
        };
    }

    /** The score of rank ⌈level · (count + 1)⌉, or the nearest kept above it. */
    private double radius(double level) {
        long rank = (long) Math.ceil(level * (count + 1) - 1e-9);
        if (count == 0) {
            throw new InvalidInputException("This model was fitted without held-out rows, so it has no prediction "
                    + "intervals. Fit it with the default method on at least 20 rows.");
        }
        if (rank > count) {
            throw Levels.tooHigh(level, count + " held-out rows", count / (count + 1.0));
        }
        return scores[(int) ((Math.max(rank, 1) * scores.length + count - 1) / count) - 1];
    }
}
