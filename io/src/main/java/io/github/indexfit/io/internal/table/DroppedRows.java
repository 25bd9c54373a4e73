package io.github.indexfit.io.internal.table;

import io.github.indexfit.io.internal.cells.CellWords;
import java.util.List;

/**
 * What dropping the rows with gaps costs, and so whether it is a sound default.
 *
 * @param fillable the dropped rows that imputation would keep
 */
public record DroppedRows(long kept, long dropped, long fillable) {
    /** How a note begins that a fit should repeat among its warnings. */
    public static final String WARNING = "Warning: ";

    private static final int FEWEST_ROWS = 20;
    private static final int ROWS_PER_FEATURE = 2;

    /** Whether too few rows are left for that many features, where imputation would keep over twice as many. */
    public boolean leavesTooFew(int features) {
        return fillable > kept && kept < Math.max(FEWEST_ROWS, ROWS_PER_FEATURE * (features + 1L));
    }

    public String whyImputed() {
        return "Dropping the rows with gaps would leave " + kept + " of " + CellWords.count(kept + dropped, "row")
                + ", too few to fit, so gaps are imputed as with --missing impute.";
    }

    public void warn(List<String> notes) {
        if (dropped > kept) {
            notes.add(WARNING + "Over half of the rows, " + dropped + " of " + (kept + dropped)
                    + ", were dropped for gaps, so the rest may not be typical. "
                    + (fillable > 0 ? "Use --missing impute to keep more, or" : "Use")
                    + " --missing drop to accept that.");
        }
    }
}
