package io.github.indexfit.internal.term;

import io.github.indexfit.internal.feature.Projector;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.kernels.Kernels;
import java.io.Serializable;
import java.util.Arrays;

/**
 * One term g(w·x), with w held sparsely. A curve of several indices has a w for each, on the same support.
 *
 * @param support the features that the term uses, increasing
 * @param weights one for each entry of the support, index after index
 * @param loadings the term's multiplier in each of several linear predictors; empty if the model has one
 */
public record IndexTerm(int[] support, double[] weights, Curve curve, double[] loadings) implements Serializable {
    private static final double[] NO_LOADINGS = {};

    /** A term of a model with one linear predictor. */
    public IndexTerm(int[] support, double[] weights, Curve curve) {
        this(support, weights, curve, NO_LOADINGS);
    }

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
        return new IndexTerm(Arrays.copyOf(support, kept), Arrays.copyOf(weights, kept), curve);
    }

    /** One weight for each of {@code width} features, index after index. */
    public double[] dense(int width) {
        double[] dense = new double[curve.indices() * width];
        for (int m = 0; m < curve.indices(); m++) {
            for (int k = 0; k < support.length; k++) {
                dense[m * width + support[k]] = weights[m * support.length + k];
            }
        }
        return dense;
    }

    /** The weights of one index. */
    public double[] weightsOf(int index) {
        return Arrays.copyOfRange(weights, index * support.length, (index + 1) * support.length);
    }

    /** One index as a term. That of a joint link has the link's {@linkplain Curve#section section} as its curve. */
    public IndexTerm index(int index) {
        return curve.indices() == 1 ? this : new IndexTerm(support, weightsOf(index), curve.section(index), loadings);
    }

    /** The term's multiplier in one linear predictor. */
    public double loading(int predictor) {
        return loadings.length == 0 ? 1 : loadings[predictor];
    }

    /** The loadings that a solve moves. A linear part has a term for each predictor, whose loadings are fixed. */
    public int freeLoadings() {
        return curve.isLinear() ? 0 : loadings.length;
    }

    /** For each of {@code count} rows, Σ loading_k · values[k · count + i]. It may be the argument itself. */
    public double[] loaded(double[] values, int count) {
        if (loadings.length == 0) {
            return values;
        }
        double[] sums = new double[count];
        for (int k = 0; k < loadings.length; k++) {
            Kernels.get().axpy(loadings[k], values, k * count, sums, 0, count);
        }
        return sums;
    }

    /** Overwrites z with the indices of {@code count} rows from row {@code from}, index after index. */
    public void project(Projector x, int from, int count, double[] z) {
        if (curve.indices() == 1) {
            x.project(support, weights, from, count, z);
        } else {
            x.projectAll(support, weights, curve.indices(), from, count, z);
        }
    }

    /** Adds ∂g/∂x at one feature to {@code out}, for rows with these slopes of the curve. */
    public void addSlope(int feature, double[] slopes, int count, double[] out) {
        int k = Arrays.binarySearch(support, feature);
        for (int m = 0; k >= 0 && m < curve.indices(); m++) {
            Kernels.get().axpy(weights[m * support.length + k], slopes, m * count, out, 0, count);
        }
    }

    public IndexTerm withCurve(Curve newCurve) {
        return new IndexTerm(support, weights, newCurve, loadings);
    }

    public IndexTerm withWeights(double[] newWeights) {
        return new IndexTerm(support, newWeights, curve, loadings);
    }

    public IndexTerm withLoadings(double[] newLoadings) {
        return new IndexTerm(support, weights, curve, newLoadings);
    }

    /** The same function, with loadings of length 1 whose largest is positive, or else whose signs are as they were. */
    public IndexTerm withUnitLoadings(boolean positive) {
        if (freeLoadings() == 0) {
            return this;
        }
        double factor = Math.copySign(Dense.length(loadings), positive ? Dense.heaviest(loadings) : 1);
        return new IndexTerm(support, weights, curve.rescaled(factor, 1, 0), Dense.scaled(loadings, 1 / factor));
    }

    /** The term on other features, which must be increasing. Those that join it have weight 0. */
    public IndexTerm withSupport(int[] features) {
        double[] moved = new double[curve.indices() * features.length];
        for (int k = 0; k < features.length; k++) {
            int old = Arrays.binarySearch(support, features[k]);
            for (int m = 0; old >= 0 && m < curve.indices(); m++) {
                moved[m * features.length + k] = weights[m * support.length + old];
            }
        }
        return new IndexTerm(features, moved, curve, loadings);
    }
}
