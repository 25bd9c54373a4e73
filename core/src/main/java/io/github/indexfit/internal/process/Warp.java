package io.github.indexfit.internal.process;

import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.term.Curve;
import io.github.indexfit.internal.term.Knots;
import io.github.indexfit.internal.term.ScaledLink;
import io.github.indexfit.internal.term.SplineBasis;
import io.github.indexfit.internal.term.Transform;
import java.util.Arrays;

/**
 * The shifted logarithm w(u) = log(1 + (eᵃ − 1) u) / a, which maps [0, 1] onto itself. A bend a near 0 leaves u as it is, and a
 * negative one draws in the lower tail. Among these are the logarithms of all positive quantities, so products become sums.
 */
record Warp(double bend) {
    /** The formulas lose digits below this bend, which is straight to one part in 8,000. */
    private static final double LEAST_BEND = 1e-3;

    private static final int INTERVALS = 32;

    /** A column's transform reaches this many widths beyond its rows, since a design of few runs stops short of its box. */
    private static final double MARGIN = 0.25;

    Warp {
        bend = Math.copySign(Math.max(LEAST_BEND, Math.abs(bend)), bend);
    }

    double at(double u) {
        return Math.log1p(Math.expm1(bend) * u) / bend;
    }

    double inverse(double w) {
        return Math.expm1(bend * w) / Math.expm1(bend);
    }

    /** ∂w/∂a. */
    double byBend(double u) {
        return (Math.exp(bend) * u / (1 + Math.expm1(bend) * u) - at(u)) / bend;
    }

    /** log w′(u). */
    double logSlope(double u) {
        return Math.log(Math.expm1(bend) / bend) - bend * at(u);
    }

    /** ∂ log w′(u) / ∂a. */
    double logSlopeByBend(double u) {
        return -1 / Math.expm1(-bend) - 1 / bend - at(u) - bend * byBend(u);
    }

    /** As a spline of a feature, for u = (x − lowest) / width. Its knots are evenly spaced in w. */
    Transform transform(int feature, double lowest, double width) {
        double from = at(Math.max(-MARGIN, inverse(-MARGIN)));
        double to = at(Math.min(1 + MARGIN, inverse(1 + MARGIN)));
        double[] knots = new double[INTERVALS + 1];
        Arrays.setAll(knots, k -> lowest + width * inverse(from + (to - from) * k / INTERVALS));
        double scale = Math.expm1(bend) / width;
        Curve exact = new ScaledLink(Expression.parse("log(z)"), 1 / bend, scale, 1 - scale * lowest);
        return new Transform(feature, Knots.transfer(exact, new SplineBasis(knots)));
    }

    /** The bound of a feature that may not bend. */
    static Transform clamp(int feature, double lowest, double width) {
        return Transform.clamp(feature, lowest - MARGIN * width, lowest + (1 + MARGIN) * width);
    }
}
