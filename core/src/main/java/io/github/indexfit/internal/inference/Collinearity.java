package io.github.indexfit.internal.inference;

import io.github.indexfit.internal.data.MappedRows;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.linalg.Cholesky;
import io.github.indexfit.internal.moment.Moments;

/** Finds the features that others determine, whose weights the data cannot tell apart. */
public final class Collinearity {
    private static final double RIDGE = 1e-11;
    /** The variance inflation above which a feature counts as determined. */
    private static final double INFLATION = 1e7;

    private Collinearity() {}

    /** For each standardised feature, whether it is one of these and the rest of them determine it. */
    public static boolean[] among(Rows whole, int[] features) {
        boolean[] determined = new boolean[whole.width()];
        int count = features.length;
        if (count < 2 || count >= whole.count() - 1) {
            return determined;
        }
        double[] covariance =
                Moments.ofFeatures(new MappedRows(whole, whole.count(), count, block -> block.columns(features)));
        double[] variances = new double[count];
        for (int k = 0; k < count; k++) {
            variances[k] = covariance[k * count + k];
            covariance[k * count + k] *= 1 + RIDGE;
        }
        double[] root = new Cholesky(covariance, count).inverseRoot();
        for (int k = 0; k < count; k++) {
            determined[features[k]] = variances[k] * Cholesky.inverseEntry(root, count, k, k) > INFLATION;
        }
        return determined;
    }
}
