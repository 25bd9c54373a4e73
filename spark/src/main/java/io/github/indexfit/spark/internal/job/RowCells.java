package io.github.indexfit.spark.internal.job;

import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.cells.Cells;
import io.github.indexfit.io.internal.cells.Decimal;
import io.github.indexfit.io.internal.cells.NumberParser;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Values of Spark's rows, as the cells that the table reader works on.
 *
 * @param values for each row, a number, text or null in each column
 */
record RowCells(List<@Nullable Object[]> values, double[] numbers, long firstLine) implements Cells {

    static RowCells of(List<@Nullable Object[]> values, int columns, Decimal decimal, long firstLine) {
        double[] numbers = new double[values.size() * columns];
        for (int row = 0; row < values.size(); row++) {
            for (int column = 0; column < columns; column++) {
                numbers[row * columns + column] = number(values.get(row)[column], decimal);
            }
        }
        return new RowCells(values, numbers, firstLine);
    }

    static String text(@Nullable Object value) {
        if (value instanceof Double || value instanceof Float) {
            return NumberParser.text(((Number) value).doubleValue());
        }
        return value == null ? "" : CellWords.clean(value.toString());
    }

    @Override
    public int rows() {
        return values.size();
    }

    @Override
    public String text(int row, int column) {
        return text(values.get(row)[column]);
    }

    @Override
    public long line(int row) {
        return firstLine + row;
    }

    private static double number(@Nullable Object value, Decimal decimal) {
        if (value instanceof String text) {
            // Percentages and amounts of money stay text, so that the reader can check that their column uses one unit.
            String clean = CellWords.clean(text);
            return NumberParser.isPercentage(clean) || NumberParser.currency(clean) != 0
                    ? Double.NaN
                    : NumberParser.parse(clean, decimal);
        }
        return value instanceof Number number ? number.doubleValue() : Double.NaN;
    }
}
