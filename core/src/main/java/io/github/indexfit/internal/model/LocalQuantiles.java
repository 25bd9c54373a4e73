package io.github.indexfit.internal.model;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.linalg.Dense;
import java.util.function.Function;

/**
 * Intervals that follow the local spread and skew: each end is μ + s(x) · q(level, η).
 *
 * @param count the number of rows that they were learned from
 * @param whole whether the response is a whole number. It is then taken as y + u, with u uniform within ±½, and the ends
 *     are rounded
 * @param least the floor on both ends, which may be infinite; likewise {@code greatest}
 */
public record LocalQuantiles(
        long count, LocalSpread spread, QuantileTable quantiles, boolean whole, double least, double greatest)
        implements Calibration {

    /**
     * A whole number this near to an interval belongs to it. At ½, each tail holds at most its share, and coverage is
     * far above the level for small counts; at 0, coverage swings to either side of the level.
     */
    private static final double NEAR = 0.3;

    /** The part of s that the family gives: √V(μ), with the variance of u for a whole number. */
    public static double familySpread(Likelihood likelihood, double mean, boolean whole) {
        return whole ? Math.sqrt(likelihood.variance(mean) + 1.0 / 12) : likelihood.spread(mean);
    }

    @Override
    public Rule at(double level, Likelihood likelihood) {
        return at(level, likelihood, block -> Dense.filled(block.rows(), 1));
    }

    /** For a model whose errors grow with its {@code doubt} about a row. */
    Rule at(double level, Likelihood likelihood, Function<Block, double[]> doubt) {
        double highest = quantiles.levels()[quantiles.levels().length - 1];
        if (level > highest) {
            throw Levels.tooHigh(level, count + " calibration rows", highest);
        }
        Polyline lower = quantiles.lowerAt(level);
        Polyline upper = quantiles.upperAt(level);
        return (filled, eta, margins) -> {
            double[] logs = spread.logs(filled, eta);
            double[] doubts = doubt.apply(filled);
            double[][] ends = new double[2][eta.length];
            for (int i = 0; i < eta.length; i++) {
                double mean = likelihood.mean(eta[i]);
                double size = familySpread(likelihood, mean, whole) * Math.exp(logs[i]) * doubts[i];
                double below = -size * lower.at(eta[i]);
                double above = size * upper.at(eta[i]);
                if (margins[i] > 0) {
                    // The noise and the error in η are independent.
                    below = Math.hypot(below, mean - likelihood.mean(eta[i] - margins[i]));
                    above = Math.hypot(above, likelihood.mean(eta[i] + margins[i]) - mean);
                }
                ends[0][i] = clamp(whole ? Math.min(Math.ceil(mean - below - NEAR), Math.rint(mean)) : mean - below);
                ends[1][i] = clamp(whole ? Math.max(Math.floor(mean + above + NEAR), Math.rint(mean)) : mean + above);
            }
            return ends;
        };
    }

    /** Adding 0 turns −0 into 0. */
    private double clamp(double end) {
        return Math.max(least, Math.min(greatest, end)) + 0.0;
    }
}
