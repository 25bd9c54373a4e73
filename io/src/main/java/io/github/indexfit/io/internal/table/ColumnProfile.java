package io.github.indexfit.io.internal.table;

import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.cells.Cells;
import io.github.indexfit.io.internal.cells.Decimal;
import io.github.indexfit.io.internal.cells.GapMarks;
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

    /** Words are codes, and no typing errors, from this many and this share of the cells. */
    private static final int FEWEST_CODES = 4;

    private static final double LEAST_SHARE_OF_CODES = 0.01;

    final int column;

    /** Whether the numbers are kept as levels too. */
    final boolean asText;

    final GapMarks marks;

    long gaps;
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
    private int codes;
    private int lettered;

    ColumnProfile(int column, Decimal decimal, GapMarks marks, boolean asText) {
        this.marks = marks;
        this.column = column;
        this.decimal = decimal;
        this.asText = asText;
    }

    void add(Cells cells, int columns) {
        double[] parsed = cells.numbers();
        for (int row = 0; row < cells.rows(); row++) {
            double value = parsed[row * columns + column];
            String text = Double.isNaN(value) ? cells.text(row, column) : null;
            if (text == null ? marks.isGap(value) : marks.isGap(text)) {
                gaps++;
                continue;
            }
            copies += cells.count(row) - 1;
            if (text != null) {
                addText(text, cells.line(row));
                continue;
            }
            addNumber(value);
            if ((asText && !overflowed) || mayShowPadding()) {
                addSpelling(cells.text(row, column));
            }
        }
    }

    private boolean mayShowPadding() {
        return fractions == 0 && numbers <= INSPECTED && !padded;
    }

    private void addSpelling(String number) {
        if (mayShowPadding()) {
            padded = number.length() >= CODE_DIGITS
                    && number.charAt(0) == '0'
                    && NumberParser.isDigits(number)
                    && most > 0;
        }
        if (asText) {
            keep(CellReader.level(number, decimal));
        }
    }

    private void addText(String text, long line) {
        boolean known = !asText && numbers == 0 && levels.contains(text);
        if (!known && NumberParser.isNumber(text)) {
            // A number whose decimal mark is in doubt still counts as one: reading it will say what is wrong.
            double value = NumberParser.parse(text, decimal);
            addNumber(Double.isNaN(value) ? 0.5 : value);
            addSpelling(text);
            return;
        }
        keep(text);
        if (marks.isGapAmongNumbers(text)) {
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
            codes += isCode(text) ? 1 : 0;
            lettered += Character.isLetterOrDigit(text.charAt(0)) && hasLetter(text) ? 1 : 0;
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

    /** Letters and digits, as in PC 17599 or 12B, but not a number with a unit, such as 12kg. */
    private static boolean isCode(String text) {
        int last = text.length() - 1;
        if (isMeasure(text)) {
            return last > 0
                    && Character.isUpperCase(text.charAt(last))
                    && NumberParser.isDigits(text.substring(0, last));
        }
        // A typing error, as in 1O.5, begins as a number and has a point.
        return hasLetter(text)
                && text.chars().anyMatch(Character::isDigit)
                && (Character.isLetter(text.charAt(0)) || text.indexOf('.') < 0);
    }

    private static boolean hasLetter(String text) {
        return text.chars().anyMatch(Character::isLetter);
    }

    long filled() {
        return numbers + words;
    }

    /**
     * Whether the column is numeric, perhaps with stray words. A frequent word does not make it categorical if its
     * numbers have fractions or many distinct values.
     */
    boolean isNumeric() {
        if (numbers == 0 || isBoolean() || isCodes()) {
            return false;
        }
        boolean fewWords = !overflowed && levels.size() <= 3;
        return numbers >= words || 4 * fractions > words || (fewWords && (fractions > 0 || values.length > FEW));
    }

    /**
     * Whether the words among the numbers are codes like them: many different ones with letters and digits, or any that
     * recur among a few whole numbers, as in 1, 2, 3a.
     */
    private boolean isCodes() {
        if (words < FEWEST_CODES || (double) words < LEAST_SHARE_OF_CODES * (double) filled()) {
            return false;
        }
        if (fractions == 0 && values.length <= FEW) {
            return lettered == inspected;
        }
        return codes > 0.8 * inspected && (overflowed || levels.size() >= FEWEST_CODES);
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
        return measures > 0.8 * inspected && !(numbers > 0 && isCodes());
    }

    /** Whether too few rows share a level for anything to be learned from it. */
    boolean isIdentifier() {
        long cells = filled() + doubtful + (long) Math.min(copies, Integer.MAX_VALUE);
        return overflowed
                || (levels.size() > FEW && 2L * levels.size() > cells)
                || (levels.size() == cells && cells > 3);
    }
}
