package io.github.indexfit.internal.model;

import java.io.Serializable;

/**
 * What is known about one column of the table.
 *
 * @param importance its share of how far the linear predictor moves when each column in turn is shuffled
 * @param pValue of the test that it plays no part, all its levels and its gaps together; NaN if there is none
 * @param lowest the least fitted value of a number; NaN for a category. Likewise {@code highest}
 * @param totalSobol the share of the prediction's variance that it has a part in, if columns are independent; NaN if unknown
 */
public record ColumnSummary(
        String name, double importance, double pValue, double lowest, double highest, double totalSobol)
        implements Serializable {
    public ColumnSummary(String name, double importance, double pValue, double lowest, double highest) {
        this(name, importance, pValue, lowest, highest, Double.NaN);
    }
}
