package io.github.indexfit.io.internal.cells;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Cells that are filled in one by one, for formats that tell numbers from text. All start out empty. */
public final class CellGrid implements Cells {
    private static final int CELLS = 1 << 15;

    private final int columns;
    private final double[] numbers;
    private final long[] lines;
    private @Nullable String @Nullable [] texts;
    private int rows;

    public CellGrid(int capacity, int columns) {
        this.columns = columns;
        numbers = new double[capacity * columns];
        lines = new long[capacity];
        Arrays.fill(numbers, Double.NaN);
    }

    /** The number of rows that are worth handing over at a time. */
    public static int capacity(int columns) {
        return Math.max(1, CELLS / Math.max(1, columns));
    }

    /** Returns the new row's position. */
    public int addRow(long line) {
        lines[rows] = line;
        return rows++;
    }

    public void copyRow(Cells from, int row) {
        int to = addRow(from.line(row));
        for (int column = 0; column < columns; column++) {
            setNumber(to, column, from.numbers()[row * columns + column]);
            setText(to, column, from.text(row, column));
        }
    }

    public boolean isFull() {
        return rows == lines.length;
    }

    public void setNumber(int row, int column, double value) {
        numbers[row * columns + column] = value;
    }

    /** A number may have a text too, where the double would lose digits. */
    public void setText(int row, int column, String text) {
        if (texts == null) {
            texts = new String[numbers.length];
        }
        texts[row * columns + column] = text;
    }

    @Override
    public int rows() {
        return rows;
    }

    @Override
    public double[] numbers() {
        return numbers;
    }

    @Override
    public String text(int row, int column) {
        String text = texts == null ? null : texts[row * columns + column];
        return text == null ? NumberParser.text(numbers[row * columns + column]) : text;
    }

    @Override
    public long line(int row) {
        return lines[row];
    }
}
