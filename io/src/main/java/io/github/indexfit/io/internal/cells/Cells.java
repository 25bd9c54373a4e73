package io.github.indexfit.io.internal.cells;

import org.jspecify.annotations.Nullable;

/** Consecutive rows of a table. Plain numbers are ready as doubles, and any cell's text is made on demand. */
public interface Cells {

    int rows();

    /** Row-major, with one entry for each column of the header. NaN means: look at the text. */
    double[] numbers();

    /** The cell without its quotes and outer spaces; empty for an empty cell. */
    String text(int row, int column);

    /** The row's line in its file or sheet, from 1. */
    long line(int row);

    /** How many equal rows this one stands for. */
    default double count(int row) {
        return 1;
    }

    /** The columns in which a row may have anything but the number 0, increasing; null if that is not known. */
    default int @Nullable [] listed(int row) {
        return null;
    }

    /** The first column in which a row is not empty; {@code columns} if there is none. */
    default int firstFilled(int row, int columns) {
        int column = 0;
        while (column < columns
                && Double.isNaN(numbers()[row * columns + column])
                && text(row, column).isEmpty()) {
            column++;
        }
        return column;
    }

    /** Takes a table's cells in order. They may be overwritten once it returns. */
    interface Visitor {
        /** Returns whether more are wanted. */
        boolean visit(Cells cells);
    }
}
