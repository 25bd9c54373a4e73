package io.github.indexfit.internal.grid;

import io.github.indexfit.internal.linalg.Dense;
import java.util.Arrays;

/**
 * Where on its grid a filter lies. Most filters fill a part of their window, so a prior that is smaller elsewhere removes noise, as
 * in automatic locality determination. The envelope is a product of one profile for each axis: the root of the weights' energy
 * along it, smoothed.
 *
 * @param values for each cell, at most 1
 * @param parameters about how many numbers the profiles hold
 */
record Envelope(double[] values, double parameters) {
    /** A profile's least energy, as a share of its greatest, so that no cell is ruled out. */
    private static final double FLOOR = 0.02;

    /** A profile is smoothed over this many of the weights' own length scales. */
    private static final double SMOOTHING = 1;

    /** From the squared weights in each cell. */
    static Envelope of(int[] sizes, double[] energy, double[] lengths) {
        double[] values = Dense.filled(energy.length, 1);
        double parameters = 0;
        for (int axis = sizes.length - 1, stride = 1; axis >= 0; stride *= sizes[axis--]) {
            double[] sums = new double[sizes[axis]];
            for (int cell = 0; cell < energy.length; cell++) {
                sums[cell / stride % sums.length] += energy[cell];
            }
            double width = SMOOTHING * lengths[axis];
            double[] profile = smoothed(sums, width);
            double most =
                    Math.max(Double.MIN_NORMAL, Arrays.stream(profile).max().orElseThrow());
            for (int cell = 0; cell < energy.length; cell++) {
                values[cell] *= Math.sqrt(Math.max(FLOOR, profile[cell / stride % sums.length] / most));
            }
            parameters += sums.length / Math.max(1, Math.sqrt(2 * Math.PI) * width);
        }
        return new Envelope(values, parameters);
    }

    /** Means under a Gaussian window. */
    private static double[] smoothed(double[] values, double width) {
        double[] means = new double[values.length];
        for (int at = 0; at < means.length; at++) {
            double total = 0;
            for (int k = 0; k < values.length; k++) {
                double weight = Math.exp(-(k - at) / width * (k - at) / width / 2);
                means[at] += weight * values[k];
                total += weight;
            }
            means[at] /= total;
        }
        return means;
    }
}
