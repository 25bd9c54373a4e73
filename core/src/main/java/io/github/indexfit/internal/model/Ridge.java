package io.github.indexfit.internal.model;

import io.github.indexfit.internal.link.Curve;
import java.io.Serializable;

/**
 * One term g(w·x), with w held sparsely.
 *
 * @param support the features that the term uses, increasing
 * @param weights one for each entry of the support
 */
public record Ridge(int[] support, double[] weights, Curve curve) implements Serializable {

    /** A term from one weight for each feature. Exact zeros leave the support. */
    public static Ridge of(double[] dense, Curve curve) {
        int[] support = new int[dense.length];
        double[] weights = new double[dense.length];
        int kept = 0;
        for (int k = 0; k < dense.length; k++) {
            if (dense[k] != 0) {
                support[kept] = k;
                weights[kept++] = dense[k];
            }
        }
        return new Ridge(java.util.Arrays.copyOf(support, kept), java.util.Arrays.copyOf(weights, kept), curve);
    }

    /** One weight for each of {@code width} features. */
    public double[] dense(int width) {
        double[] dense = new double[width];
        for (int k = 0; k < support.length; k++) {
            dense[support[k]] = weights[k];
        }
        return dense;
    }

    public Ridge withCurve(Curve newCurve) {
        return new Ridge(support, weights, newCurve);
    }

    public Ridge withWeights(double[] newWeights) {
        return new Ridge(support, newWeights, curve);
    }
}
