package io.github.indexfit.internal.moment;

import io.github.indexfit.internal.data.MappedRows;
import io.github.indexfit.internal.data.Memory;
import io.github.indexfit.internal.data.Rows;
import java.util.Arrays;
import java.util.List;

/** Weighted raw moments of low order, one pass each. A matrix is whole and row-major. */
public final class Moments {
    private Moments() {}

    /** The mean of (y − labelMean) x at order 1, or of (y − labelMean) xxᵀ at order 2. */
    public static double[] ofLabels(Rows rows, int order, double labelMean) {
        Memory.require(
                Memory.partials(),
                Math.pow(rows.width(), order),
                "A moment matrix with " + rows.width() + " columns",
                "Use fewer features");
        return ContractionPass.means(rows, List.of(Contraction.moment(order)), labelMean)[0];
    }

    /** The mean of xxᵀ. */
    public static double[] ofFeatures(Rows rows) {
        MappedRows.Rewrite ones = block -> {
            double[] labels = new double[block.rows()];
            Arrays.fill(labels, 1);
            return block.withLabels(labels);
        };
        return ofLabels(new MappedRows(rows, rows.count(), rows.width(), ones), 2, 0);
    }
}
