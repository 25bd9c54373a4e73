package io.github.indexfit.internal.model;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What is known about one term besides its formula.
 *
 * @param standardErrors one for each entry of the term's support, NaN where undefined; null if not computed
 * @param share the term's variance over the sum of all terms' variances
 * @param lowest the least index among the fitted rows
 * @param highest the greatest index among the fitted rows
 * @param band at equal steps from lowest to highest, the standard error of the link (with the intercept when it is the
 *     only term, else about its own mean); null if not computed
 * @param standardized null in a model of file format 1
 * @param filter null unless the term's weights lie on a grid
 */
public record TermSummary(
        double @Nullable [] standardErrors,
        double share,
        double lowest,
        double highest,
        double @Nullable [] band,
        @Nullable Standardized standardized,
        @Nullable Filter filter)
        implements Serializable {

    /** Of a term that is on no grid. */
    public TermSummary(
            double @Nullable [] standardErrors,
            double share,
            double lowest,
            double highest,
            double @Nullable [] band,
            @Nullable Standardized standardized) {
        this(standardErrors, share, lowest, highest, band, standardized, null);
    }

    public TermSummary withFilter(@Nullable Filter grid) {
        return new TermSummary(standardErrors, share, lowest, highest, band, standardized, grid);
    }

    /**
     * The grid that a term's weights lie on.
     *
     * @param features that of each cell, with the last axis fastest
     * @param lengthScales of the weights' smooth prior along each axis, in cells
     */
    public record Filter(int[] shape, int[] features, double[] lengthScales) implements Serializable {}

    /**
     * The weights for one standard deviation of each feature, with the index scaled to variance 1.
     *
     * @param weights one for each entry of the term's support
     * @param standardErrors likewise, with NaN where undefined; null if not computed
     */
    public record Standardized(double[] weights, double @Nullable [] standardErrors) implements Serializable {}

    /** The same index, summed in another order, may differ in its last digits. */
    private static final double ROUNDING = 1e-12;

    /** Whether an index lies outside the fitted range, where the model extrapolates. */
    public boolean isOutside(double index) {
        double slack = ROUNDING * Math.max(Math.abs(lowest), Math.abs(highest));
        return index < lowest - slack || index > highest + slack;
    }
}
