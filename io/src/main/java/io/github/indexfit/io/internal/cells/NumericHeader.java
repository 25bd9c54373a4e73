package io.github.indexfit.io.internal.cells;

import io.github.indexfit.InvalidInputException;
import java.util.Arrays;
import java.util.List;

/** Tells names that are numbers, such as wavelengths, years or pandas' 0, 1, 2, from a first row of data. */
final class NumericHeader {
    /** The fewest columns in which sorted or evenly spaced values indicate a header. In fewer, they occur by chance. */
    private static final int TELLING_COLUMNS = 4;

    private static final int TELLING_ROWS = 5;

    /** A first row that data would give less often than this is in doubt. */
    private static final double RARE = 0.005;

    private NumericHeader() {}

    /**
     * Whether a first row that has numbers is the header. Where it could be either, the user is asked.
     *
     * @param place such as "data.csv, line"
     */
    static boolean isHeader(HeadRow row, List<HeadRow> below, boolean[] numeric, String place) {
        if (countsFromZero(row) && !below.isEmpty() && isPandasHeader(row, below, numeric, place)) {
            return true;
        }
        int words = 0;
        int named = 0;
        int count = 0;
        int[] columns = new int[numeric.length];
        for (int column = 0; column < numeric.length; column++) {
            String cell = row.cell(column);
            if (numeric[column] && NumberParser.isNumber(cell)) {
                columns[count++] = column;
            } else if (numeric[column] && CellWords.isWord(cell)) {
                words++;
                named += Character.isLetter(cell.charAt(0)) ? 1 : 0;
            }
        }
        columns = Arrays.copyOf(columns, count);
        double[] values = values(row, columns);
        if (words > 0) {
            if (named == words && (words >= count || (count >= 3 && isMonotone(values)) || isCounting(values))) {
                return true;
            }
            if (named == 0) {
                return false;
            }
            throw doubt(place, row, "has both words and numbers");
        }
        if (count < 2 || !isMonotone(values) || below.isEmpty()) {
            return false;
        }
        boolean counting = isCounting(values);
        if (counting && (isLabelCorner(row, below) || (count >= TELLING_COLUMNS && fractions(below, columns) > 0))) {
            return true;
        }
        boolean spaced =
                count >= TELLING_COLUMNS && isEvenlySpaced(values) && !isEvenlySpaced(values(below.get(0), columns));
        boolean alone = below.size() >= TELLING_ROWS
                && (liesFarOut(values, below, columns) || (counting && fractions(below, columns) > 0.8));
        if (spaced || alone || (areYears(values) && !areYears(values(below.get(0), columns)))) {
            throw doubt(place, row, "has numbers that are unlike those below");
        }
        return false;
    }

    /** Whether the row is 0, 1, 2, …, as pandas names the columns of an array. */
    private static boolean countsFromZero(HeadRow row) {
        for (int column = 0; column < row.reach(); column++) {
            if (!row.cell(column).equals(Integer.toString(column))) {
                return false;
            }
        }
        return row.reach() > 1;
    }

    /**
     * Such a row is a header if it is spelled unlike the data: above text, or above numbers that have a decimal mark. It
     * is data if the first column goes on from its 0, as a time or a counter does, or if its values are common below.
     */
    private static boolean isPandasHeader(HeadRow row, List<HeadRow> below, boolean[] numeric, String place) {
        int unlike = 0;
        double chance = 1;
        for (int column = 0; column < row.reach(); column++) {
            int whole = 0;
            int filled = 0;
            int equal = 0;
            for (HeadRow other : below) {
                String cell = other.cell(column);
                filled += cell.isEmpty() ? 0 : 1;
                whole += NumberParser.isDigits(cell.startsWith("-") ? cell.substring(1) : cell) ? 1 : 0;
                equal += cell.equals(row.cell(column)) ? 1 : 0;
            }
            if (column < numeric.length && !numeric[column] && whole == 0 && filled > 0) {
                return true;
            }
            unlike += whole == 0 && filled > 0 ? 1 : 0;
            chance *= (equal + 1.0) / (below.size() + 1);
        }
        if (below.size() < TELLING_ROWS) {
            return false;
        }
        boolean sorted = risesFromZero(below);
        if (unlike > 0 && (row.reach() > 2 || (unlike == 2 && !sorted))) {
            return true;
        }
        if (!sorted && chance < RARE) {
            throw doubt(place, row, "counts from 0, as pandas names columns");
        }
        return false;
    }

    private static boolean risesFromZero(List<HeadRow> rows) {
        double last = 0;
        for (HeadRow row : rows) {
            double value = NumberParser.parse(row.cell(0));
            if (!(value >= last)) {
                return false;
            }
            last = value;
        }
        return true;
    }

    private static InvalidInputException doubt(String place, HeadRow row, String reason) {
        return new InvalidInputException(place + " " + row.line() + " " + reason + ", so it could be names or data: "
                + CellWords.quote(String.join(", ", row.cells())) + ". Add --header yes or --header no.");
    }

    private static double[] values(HeadRow row, int[] columns) {
        double[] values = new double[columns.length];
        for (int k = 0; k < columns.length; k++) {
            values[k] = NumberParser.parse(row.cell(columns[k]));
        }
        return values;
    }

    /** An empty first cell above 0, 1, …, as pandas writes. */
    private static boolean isLabelCorner(HeadRow row, List<HeadRow> below) {
        return row.cell(0).isEmpty() && below.get(0).cell(0).equals("0");
    }

    private static boolean isCounting(double[] values) {
        return values.length >= 2
                && (values[0] == 0 || values[0] == 1)
                && values[1] == values[0] + 1
                && isEvenlySpaced(values);
    }

    private static boolean areYears(double[] values) {
        boolean recent = values[0] >= 1900 && values[0] <= 2100 && values[0] == Math.rint(values[0]);
        return recent && Math.abs(values[1] - values[0]) == 1 && isEvenlySpaced(values);
    }

    private static boolean isEvenlySpaced(double[] values) {
        double step = values[1] - values[0];
        for (int k = 2; k < values.length; k++) {
            if (!(Math.abs(values[k] - values[k - 1] - step) <= 1e-9 * Math.abs(step))) {
                return false;
            }
        }
        return true;
    }

    private static boolean isMonotone(double[] values) {
        for (int k = 1; k < values.length; k++) {
            if (!((values[k] - values[k - 1]) * (values[1] - values[0]) > 0)) {
                return false;
            }
        }
        return true;
    }

    /** The share of cells that are not whole numbers. */
    private static double fractions(List<HeadRow> rows, int[] columns) {
        int fractions = 0;
        for (HeadRow row : rows) {
            for (double value : values(row, columns)) {
                fractions += Math.abs(value - Math.rint(value)) > 0 ? 1 : 0;
            }
        }
        return fractions / ((double) rows.size() * columns.length);
    }

    /** Whether every value is further from the rest of its column than that column's whole range. */
    private static boolean liesFarOut(double[] values, List<HeadRow> below, int[] columns) {
        for (int k = 0; k < columns.length; k++) {
            double least = Double.POSITIVE_INFINITY;
            double most = Double.NEGATIVE_INFINITY;
            for (HeadRow row : below) {
                double value = NumberParser.parse(row.cell(columns[k]));
                least = value < least ? value : least;
                most = value > most ? value : most;
                if (values[k] >= least && values[k] <= most) {
                    return false;
                }
            }
            if (!(values[k] > 2 * most - least || values[k] < 2 * least - most)) {
                return false;
            }
        }
        return true;
    }
}
