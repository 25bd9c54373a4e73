package io.github.indexfit.io.internal.table;

import io.github.indexfit.io.internal.cells.Cells;
import io.github.indexfit.io.internal.cells.Decimal;
import io.github.indexfit.io.internal.cells.Header;
import io.github.indexfit.io.internal.cells.NumberParser;
import java.io.Serializable;
import java.util.List;

/**
 * Reads how often a row occurs from its weight and count alone. What is wrong with those cells is for others to say.
 *
 * @param weights the position of the weights, or −1; likewise {@code counts}
 */
public record Frequency(List<Decimal> decimals, int weights, int counts) implements Serializable {

    Frequency(Header header, int weights, int counts) {
        this(header.decimals(), weights, counts);
    }

    public boolean isAbsent(Cells cells, int row) {
        return value(cells, row, weights) == 0 || value(cells, row, counts) == 0;
    }

    /** At least 1. */
    double count(Cells cells, int row) {
        double count = value(cells, row, counts);
        return count > 1 ? count : 1;
    }

    private double value(Cells cells, int row, int column) {
        if (column < 0) {
            return 1;
        }
        double value = cells.numbers()[row * decimals.size() + column];
        return Double.isNaN(value) ? NumberParser.parse(cells.text(row, column), decimals.get(column)) : value;
    }
}
