package io.github.indexfit.io.internal.xlsx;

import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/**
 * What only a reading of a whole sheet shows.
 *
 * @param merged the merged cells, from the top down
 * @param placeholders the columns whose formulas have 0 in place of a result, as XlsxWriter leaves them
 */
record SheetSurvey(List<SheetCells.Range> merged, BitSet placeholders) {
    /** For a first look at a sheet. */
    static SheetSurvey none() {
        return new SheetSurvey(List.of(), new BitSet());
    }

    static SheetSurvey of(Workbook workbook, Workbook.Sheet sheet, String file) {
        BitSet placeholders = new BitSet();
        BitSet calculated = new BitSet();
        try (SheetCells cells = new SheetCells(workbook, sheet, file)) {
            while (cells.next()) {
                if (workbook.wantsCalculation) {
                    placeholders.or(cells.formulas);
                    calculated.or(cells.results);
                }
            }
            placeholders.andNot(calculated);
            cells.merged.sort(Comparator.comparingLong(SheetCells.Range::top));
            return new SheetSurvey(cells.merged, placeholders);
        }
    }
}
