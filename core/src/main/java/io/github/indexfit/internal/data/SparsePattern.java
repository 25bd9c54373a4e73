package io.github.indexfit.internal.data;

import java.io.Serializable;
import java.util.Arrays;

/**
 * Where a sparse block's values lie, as compressed rows. Entry (i, k) of the matrix is the stored value, or else 0,
 * less {@code shift[k]}. So a category costs one value a row, and centring costs none.
 *
 * @param starts each row's first position among the values, and then the end of the last row
 * @param features the feature of each value, increasing within a row
 * @param categories the first feature of each category and the one beyond its last, in order. A NaN at the first is a
 *     gap in all of them
 * @param shift one for each feature; empty if all are 0
 */
public record SparsePattern(int[] starts, int[] features, int[] categories, double[] shift) implements Serializable {
    /** Narrower rows are stored whole, since the vector kernels then win whatever the zeros. */
    public static final int LEAST_WIDTH = 128;

    /** A stored value takes about as long as this many in the vector kernels. */
    public static final int COST_OF_A_VALUE = 4;

    /** Whether rows with this many values other than 0, on average, are better stored sparsely. */
    public static boolean pays(int width, double valuesPerRow) {
        return width >= LEAST_WIDTH && COST_OF_A_VALUE * valuesPerRow <= width;
    }

    public double shift(int feature) {
        return shift.length == 0 ? 0 : shift[feature];
    }

    /** The end of the features that a NaN at this one stands for. */
    public int gapEnd(int feature) {
        return gapEnd(categories, feature);
    }

    static int gapEnd(int[] categories, int feature) {
        int found = Arrays.binarySearch(categories, feature);
        // A category's end may be the next one's start.
        int at = found + found % 2;
        return found >= 0 && at < categories.length && categories[at] == feature ? categories[at + 1] : feature + 1;
    }

    public SparsePattern withShift(double[] newShift) {
        return new SparsePattern(starts, features, categories, newShift);
    }
}
