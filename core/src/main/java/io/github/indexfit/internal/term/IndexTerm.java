package io.github.indexfit.internal.term;

import java.io.Serializable;

/**
 * One term g(w·x), with w held sparsely.
 *
 * @param support the features that the term uses, increasing
 * @param weights one for each entry of the support
 */
public record IndexTerm(int[] support, double[] weights, Curve curve) implements Serializable {

    /** A term from one weight for each feature. Exact zeros leave the support. */
    public static IndexTerm of(double[] dense, Curve curve) {
        int[] support = new int[dense.length];
        double[] weights = new double[dense.length];
        int kept = 0;
        for (int k = 0; k < dense.length; k++) {
            if (dense[k] != 0) {
                support[kept] = k;
                weights[kept++] = dense[k];
            }
        }
        return new IndexTerm(java.util.Arrays.copyOf(support, kept), java.util.Arrays.copyOf(weights, kept), curve);
    }

    /** One weight for each of {@code width} features. */
    public double[] dense(int width) {
        double[] dense = new double[width];
        for (int k = 0; k < support.length; k++) {
            dense[support[k]] = weights[k];
        }
        return dense;
    }

    public IndexTerm withCurve(Curve newCurve) {
        return new IndexTerm(support, weights, newCurve);
    }

    public IndexTerm withWeights(double[] newWeights) {
        return new IndexTerm(support, newWeights, curve);
    }
}
