package io.github.indexfit.internal.phase;

/**
 * One signal, as far as its magnitudes give it.
 *
 * @param signal its entries, each real part before its imaginary part, turned so that the largest is positive
 * @param residual ‖|A x| − y‖ / ‖y‖
 * @param noise the deviation of the noise in A x, over the root mean square of y; NaN without spare magnitudes
 * @param error the relative error that this noise would cause; NaN if the operator is ambiguous
 */
public record SignalEstimate(double[] signal, boolean recovered, double residual, double noise, double error) {}
