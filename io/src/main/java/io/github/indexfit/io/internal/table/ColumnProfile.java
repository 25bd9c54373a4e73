package io.github.indexfit.io.internal.table;

import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.cells.Cells;
import io.github.indexfit.io.internal.cells.Decimal;
import io.github.indexfit.io.internal.cells.Limits;
import io.github.indexfit.io.internal.cells.NumberParser;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/** What one column holds: counts of each sort of cell, and its levels while they are few. */
final class ColumnProfile {
    static final int FEW = 10;
    private static final int CODE_DIGITS = 5;
    private static final int INSPECTED = 200;

    final int column;

    /** Whether the numbers are kept as levels too. */
    final boolean asText;

    long numbers;
    long fractions;
    long words;
    long booleans;

    /** Cells such as None, which are gaps among numbers and levels among words. */
    long doubtful;

    double least = Double.POSITIVE_INFINITY;
    double most = Double.NEGATIVE_INFINITY;
    boolean rising = true;

    /** Whether a whole number has a zero in front, as in the postal code 02134. */
    boolean padded;

    /** The different numbers, up to one more than {@link #FEW}. */
    double[] values = new double[0];

    final Set<String> levels = new HashSet<>();

    /** Whether the levels were too many or too long to keep. */
    boolean overflowed;

    String firstWord = "";
    long firstWordLine;

    private final Decimal decimal;

    /** The rows beyond one each that the counted cells stand for. */
    private double copies;

    private int inspected;
    private int dates;
    private int measures;

    ColumnProfile(int column, Decimal decimal, boolean asText) {
        this.column = column;
        this.decimal = decimal;
        this.asText = asText;
    }

    void add(Cells cells, int columns) {
        double[] parsed = cells.numbers();
        for (int row = 0; row < cells.rows(); row++) {
            double value = parsed[row * columns + column];
            copies += Double.isNaN(value) && cells.count(row) > 1 && CellWords.isGap(cells.text(row, column))
                    ? 0
                    : cells.count(row) - 1;
            if (Double.isNaN(value)) {
                addText(cells.text(row, column), cells.line(row));
                continue;
            }
            addNumber(value);
            if (asText && !overflowed) {
                keep(CellReader.level(cells.text(row, column), decimal));
            } else if (fractions == 0 && numbers <= INSPECTED && value > 0 && !padded) {
                String text = cells.text(row, column);
                padded = text.length() >= CODE_DIGITS && text.charAt(0) == '0' && text.indexOf('.') < 0;
            }
        }
    }

    private void addText(String text, long line) {
        if (CellWords.isGap(text)) {
            return;
        }
        boolean known = !asText && numbers == 0 && levels.contains(text);
        if (!known && NumberParser.isNumber(text)) {
            // A number whose decimal mark is in doubt still counts as one: reading it will say what is wrong.
            double value = NumberParser.parse(text, decimal);
            addNumber(Double.isNaN(value) ? 0.5 : value);
            if (asText) {
                keep(CellReader.level(text, decimal));
            }
            return;
        }
        keep(text);
        if (CellWords.isGapAmongNumbers(text)) {
            doubtful++;
            return;
        }
        if (words++ == 0) {
            firstWord = text;
            firstWordLine = line;
        }
        booleans += Double.isNaN(CellWords.truth(text)) ? 0 : 1;
        if (inspected < INSPECTED) {
            inspected++;
            dates += Dates.isDate(text) ? 1 : 0;
            measures += isMeasure(text) ? 1 : 0;
        }
    }

    private void addNumber(double value) {
        numbers++;
        fractions += value == Math.rint(value) ? 0 : 1;
        rising &= value > most;
        least = value < least ? value : least;
        most = value > most ? value : most;
        if (values.length <= FEW) {
            for (double seen : values) {
                if (seen == value) {
                    return;
                }
            }
            values = Arrays.copyOf(values, values.length + 1);
            values[values.length - 1] = value;
        }
    }

    private void keep(String level) {
        if (overflowed) {
            return;
        }
        levels.add(level);
        if (levels.size() > Limits.LEVELS || level.length() > Limits.NAME_LENGTH) {
            overflowed = true;
            levels.clear();
        }
    }

    /** A number with a unit or a sign of comparison, such as 12.5 kg, &lt;0.1 or USD 3. */
    private static boolean isMeasure(String text) {
        int from = 0;
        while (from < text.length() && "<>~≈≤≥= ".indexOf(text.charAt(from)) >= 0) {
            from++;
        }
        int space = text.indexOf(' ');
        if (from == 0 && space > 0 && space <= 3 && text.indexOf('.', space) > 0) {
            return NumberParser.isNumber(text.substring(space + 1));
        }
        int to = from;
        while (to < text.length() && "0123456789.,-−".indexOf(text.charAt(to)) >= 0) {
            to++;
        }
        for (int i = to; i < text.length() - 1; i++) {
            if (Character.isDigit(text.charAt(i))) {
                return false;
            }
        }
        return text.length() - to <= 12 && NumberParser.isNumber(text.substring(from, to));
    }

    long filled() {
        return numbers + words;
    }

    /**
     * Whether the column is numeric, perhaps with stray words. A frequent word does not make it categorical if its
     * numbers have fractions or many distinct values.
     */
    boolean isNumeric() {
        if (numbers == 0 || isBoolean()) {
            return false;
        }
        boolean fewWords = !overflowed && levels.size() <= 3;
        return numbers >= words || 4 * fractions > words || (fewWords && (fractions > 0 || values.length > FEW));
    }

    boolean isBoolean() {
        return words > 0 && booleans == words && isZeroOrOne();
    }

    boolean isZeroOrOne() {
        return numbers == 0 || (fractions == 0 && least >= 0 && most <= 1);
    }

    boolean isDates() {
        return words > numbers && dates > 0.8 * inspected;
    }

    boolean isMeasures() {
        return measures > 0.8 * inspected;
    }

    /** Whether too few rows share a level for anything to be learned from it. */
    boolean isIdentifier() {
        long cells = filled() + doubtful + (long) Math.min(copies, Integer.MAX_VALUE);
        return overflowed
                || (levels.size() > FEW && 2L * levels.size() > cells)
                || (levels.size() == cells && cells > 3);
    }
}
