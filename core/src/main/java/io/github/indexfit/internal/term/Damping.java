package io.github.indexfit.internal.term;

/**
 * Marquardt's damping of a term's parameters, as multiples of their curvature.
 *
 * @param pooled whether the weights and the curve's first parameter are instead damped by that parameter's mean
 *     curvature over all pooled terms. A neuron that few rows reach has little of its own, and would leap
 */
public record Damping(double weights, double curve, boolean pooled) {
    /** The multiple for parameters in which η is linear, which need little damping. */
    public static final double LINEAR = 0.03;

    static final Damping FULL = new Damping(1, 1, false);
}
