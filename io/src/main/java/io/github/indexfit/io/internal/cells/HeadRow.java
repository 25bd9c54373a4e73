package io.github.indexfit.io.internal.cells;

import java.util.List;

/**
 * One of the first rows of a file or sheet, before it is known where the table begins. It is never empty.
 *
 * @param start where the row begins in its file's first bytes, if it is text
 */
public record HeadRow(long line, int start, List<String> cells) {

    /** The number of rows from which a table's layout is worked out. */
    public static final int SAMPLE = 100;

    public String cell(int column) {
        return column < cells.size() ? cells.get(column) : "";
    }

    /** The number of cells that are not empty. */
    public int filled() {
        int filled = 0;
        for (String cell : cells) {
            filled += cell.isEmpty() ? 0 : 1;
        }
        return filled;
    }

    /** The row's length without its trailing empty cells. */
    public int reach() {
        int reach = cells.size();
        while (reach > 0 && cells.get(reach - 1).isEmpty()) {
            reach--;
        }
        return reach;
    }
}
