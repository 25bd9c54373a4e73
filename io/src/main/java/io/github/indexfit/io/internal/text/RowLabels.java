package io.github.indexfit.io.internal.text;

import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.cells.HeadRow;
import io.github.indexfit.io.internal.cells.NumberParser;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Recognises R's row labels, which have no cell in the header. */
final class RowLabels {
    private RowLabels() {}

    /**
     * Whether the first column holds distinct row labels, as R writes them: names, or row numbers that a filter or a sort
     * may have left in any order, and that a repeated row has as 7.1.
     */
    static boolean areFirst(DelimiterTrial head, List<HeadRow> data) {
        Set<String> seen = new HashSet<>();
        boolean quoted = true;
        for (HeadRow row : data) {
            String label = row.cell(0);
            int point = label.indexOf('.');
            boolean numbered = NumberParser.isDigits(label) || (point > 0 && seen.contains(label.substring(0, point)));
            boolean inQuotes = head.fields.bytes[row.start()] == '"';
            quoted &= inQuotes;
            if (!(inQuotes || numbered || CellWords.isWord(label)) || !seen.add(label)) {
                return false;
            }
        }
        return quoted || head.delimiter() != ',' || commasOnlySeparate(data);
    }

    /** Whether the surplus cell cannot come from a decimal comma, as in 1,5, or from thousands, as in 1,234.5. */
    private static boolean commasOnlySeparate(List<HeadRow> data) {
        boolean point = false;
        boolean ungrouped = false;
        for (HeadRow row : data) {
            point |= row.cells().stream().anyMatch(cell -> cell.matches("-?\\d*\\.\\d+"));
            ungrouped |= row.cells().stream().skip(1).noneMatch(cell -> cell.matches("\\d{3}(\\.\\d*)?"));
        }
        return point && ungrouped && NumberParser.isDigits(data.get(0).cell(0));
    }
}
