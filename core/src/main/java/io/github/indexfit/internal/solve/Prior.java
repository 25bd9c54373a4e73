package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.penalty.PrecisionKey;

/**
 * The precisions of one term's two Gaussian priors. The solver multiplies them by the dispersion, so they carry over
 * from a subsample to all rows.
 *
 * @param weights on the term's gradient g′(z) w, or on a neuron's input weights
 * @param curve on a spline's changes of slope, or on a neuron's output weight
 */
public record Prior(double weights, double curve) {
    /** Too weak to shrink a direction, and enough to steady a spline where it has few rows. */
    public static final Prior WEAK = new Prior(1e-6, 1);

    /** No penalty, and none is learned. */
    public static final Prior NONE = new Prior(0, 0);

    double of(PrecisionKey.Part part) {
        return part == PrecisionKey.Part.WEIGHTS ? weights : curve;
    }

    Prior with(PrecisionKey.Part part, double precision) {
        return part == PrecisionKey.Part.WEIGHTS ? new Prior(precision, curve) : new Prior(weights, precision);
    }
}
