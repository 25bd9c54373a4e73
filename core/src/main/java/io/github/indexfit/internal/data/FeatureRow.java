package io.github.indexfit.internal.data;

import org.jspecify.annotations.Nullable;

/**
 * One row's features on their way into a block. The arrays may be longer than needed, and may be reused for the next row.
 *
 * @param features the feature of each value, increasing; null if there is a value for every feature. Where they are
 *     listed, a NaN at a category's first feature is a gap in all of them
 */
public record FeatureRow(int width, int @Nullable [] features, double[] values, int count) {
    public static FeatureRow whole(double[] values) {
        return new FeatureRow(values.length, null, values, values.length);
    }

    /** All features 0. */
    public static FeatureRow zeros(int width) {
        return new FeatureRow(width, new int[0], new double[0], 0);
    }

    public int feature(int position) {
        return features == null ? position : features[position];
    }
}
