package io.github.indexfit;

import io.github.indexfit.internal.model.ColumnSummary;

/** How much one column matters to a model, with all its levels and its gaps together. Immutable. */
public final class ColumnImportance {
    private final ColumnSummary summary;

    ColumnImportance(ColumnSummary summary) {
        this.summary = summary;
    }

    /** {@return the column's name} */
    public String column() {
        return summary.name();
    }

    /** {@return its share of how far the linear predictor moves when each column in turn is shuffled} */
    public double importance() {
        return summary.importance();
    }

    /** {@return its total Sobol index: for independent columns, the share of the prediction's variance that it has a part in; NaN if unknown} */
    public double totalSobol() {
        return summary.totalSobol();
    }

    /** {@return the p-value of the test that the column plays no part; NaN if there is none} */
    public double pValue() {
        return summary.pValue();
    }

    @Override
    public String toString() {
        return "ColumnImportance[" + column() + ", " + importance() + ", p " + pValue() + "]";
    }
}
