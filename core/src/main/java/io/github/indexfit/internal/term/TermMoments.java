package io.github.indexfit.internal.term;

/**
 * The means over the rows by which a term scales its penalties.
 *
 * @param squaredSlopes for each index, the mean of (∂g/∂z)²
 * @param shares for each free parameter θ of the curve, the mean of ∂g/∂θ, with rows weighted by their curvature. For a
 *     B-spline's coefficient that is the share of the rows under its function
 * @param noiseShares the same with rows also weighted by their squared residuals; only for a curve with knots
 */
public record TermMoments(double[] squaredSlopes, double[] shares, double[] noiseShares) {

    /** The mean squared residual under the functions {@code from} to {@code to − 1}, over that of all rows. */
    double noiseRatio(int from, int to) {
        double noise = 0;
        double share = 0;
        for (int f = from; f < to; f++) {
            noise += noiseShares[f];
            share += shares[f];
        }
        return noise > 0 && share > 0 ? noise / share : 1;
    }
}
