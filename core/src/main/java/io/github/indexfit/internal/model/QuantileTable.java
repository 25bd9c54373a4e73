package io.github.indexfit.internal.model;

import java.io.Serializable;

/**
 * The ends of intervals for a standardised residual, by level and by η.
 *
 * @param levels increasing, between 0 and 1
 * @param knots values of η, never decreasing
 * @param lower for level l and knot k, entry l · knots + k; at most 0
 * @param upper likewise; at least 0
 */
public record QuantileTable(double[] levels, double[] knots, double[] lower, double[] upper) implements Serializable {

    public Polyline lowerAt(double level) {
        return at(level, lower);
    }

    public Polyline upperAt(double level) {
        return at(level, upper);
    }

    /** Interpolates in log(1 − level), in which an exponential tail is straight. At level 0 both ends are 0. */
    private Polyline at(double level, double[] ends) {
        int l = 0;
        while (l < levels.length - 1 && levels[l] < level) {
            l++;
        }
        double before = l == 0 ? 0 : Math.log1p(-levels[l - 1]);
        double share = (Math.log1p(-level) - before) / (Math.log1p(-levels[l]) - before);
        double[] values = new double[knots.length];
        for (int k = 0; k < values.length; k++) {
            double previous = l == 0 ? 0 : ends[(l - 1) * knots.length + k];
            values[k] = (1 - share) * previous + share * ends[l * knots.length + k];
        }
        return new Polyline(knots, values);
    }
}
