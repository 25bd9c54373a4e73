package io.github.indexfit.internal.model;

import io.github.indexfit.internal.linalg.Statistics;
import java.io.Serializable;

/**
 * Straight lines between points, held level beyond the first and the last.
 *
 * @param knots at least one, never decreasing
 * @param values one for each knot
 */
public record Polyline(double[] knots, double[] values) implements Serializable {

    /** NaN gives the first value. */
    public double at(double x) {
        int k = Statistics.countBelow(knots, x);
        if (k == 0 || k == knots.length) {
            return values[Math.max(0, k - 1)];
        }
        return values[k - 1] + (x - knots[k - 1]) / (knots[k] - knots[k - 1]) * (values[k] - values[k - 1]);
    }
}
