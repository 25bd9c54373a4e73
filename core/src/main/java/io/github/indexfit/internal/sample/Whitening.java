package io.github.indexfit.internal.sample;

import io.github.indexfit.internal.linalg.Cholesky;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.moment.Moments;

/**
 * Coordinates Z = X U in which centred features are uncorrelated, with variance 1. A feature that earlier ones
 * determine adds no coordinate.
 *
 * @param matrix U, row-major, of features × the sample's width
 */
public record Whitening(Sample sample, double[] matrix) {
    /** A feature with less than this share of its variance left over counts as determined. */
    public static final double DETERMINED = 1e-10;

    public static Whitening of(Sample centred) {
        int width = centred.width();
        double[] root = new Cholesky(centred.covariance(), width, DETERMINED).inverseRoot();
        int[] kept = new int[width];
        int rank = 0;
        for (int k = 0; k < width; k++) {
            if (root[k * width + k] > 0) {
                kept[rank++] = k;
            }
        }
        double[] matrix = new double[width * rank];
        for (int k = 0; k < width; k++) {
            for (int c = 0; c < rank; c++) {
                matrix[k * rank + c] = root[k * width + kept[c]];
            }
        }
        return new Whitening(centred.times(matrix, rank), matrix);
    }

    /** The weights on the features that give the same index as v does on the whitened coordinates. */
    public double[] restore(double[] v) {
        return Dense.times(matrix, v);
    }

    /** The whitened weights whose index is nearest to these values. */
    public double[] along(double[] index) {
        return Moments.ofLabels(sample.relabelled(index), 1, 0);
    }
}
