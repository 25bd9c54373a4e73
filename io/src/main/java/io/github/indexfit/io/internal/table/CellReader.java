package io.github.indexfit.io.internal.table;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.Spelling;
import io.github.indexfit.internal.spec.Names;
import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.cells.Cells;
import io.github.indexfit.io.internal.cells.ColumnType;
import io.github.indexfit.io.internal.cells.Decimal;
import io.github.indexfit.io.internal.cells.GapMarks;
import io.github.indexfit.io.internal.cells.Header;
import io.github.indexfit.io.internal.cells.NumberParser;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Reads the cells of one column as numbers or as positions among its levels, and counts its gaps. */
final class CellReader {
    /** A level that the column does not have. */
    static final double UNSEEN = -1;

    final int position;
    final Column column;
    long gaps;

    private final Header header;
    private final Decimal decimal;
    private final boolean feature;
    private final GapMarks marks;
    private final @Nullable TimeUnit unit;
    private final String remedy;
    private final Map<String, Integer> levels;
    private long percentages;
    private long firstPercentage;
    private char currency;
    private String grouped = "";

    /**
     * Creates a reader.
     *
     * @param remedy what else can be done about a word among a feature's numbers, as ", or ..."; empty for a
     *     column in another role
     */
    CellReader(Header header, int position, Column column, String remedy) {
        this.header = header;
        this.position = position;
        this.column = column;
        this.decimal = header.decimals().get(position);
        this.marks = GapMarks.of(column.gapMarks());
        this.unit = header.types().get(position).unit();
        this.feature = !remedy.isEmpty();
        this.remedy = remedy;
        this.levels = column.levels().isEmpty() ? Map.of() : new HashMap<>();
        for (int k = 0; k < column.levels().size(); k++) {
            levels.put(column.levels().get(k), k);
        }
    }

    /** For the weights, offsets, counts or groups of a table with that target. */
    static CellReader ofRole(Header header, int position, Column target) {
        return new CellReader(
                header, position, Column.number(header.name(position)).withGapMarks(target.gapMarks()), "");
    }

    /** Whether a finite number in a cell is the value to be read. */
    boolean takesNumbersAsTheyAre() {
        return column.kind() == Column.Kind.NUMBER && !marks.hasNumbers() && unit == column.unit();
    }

    /** A level's one spelling: 2.0 is 2, since pandas adds the point to a column with a gap, and 1,5 is 1.5. */
    static String level(String text, Decimal decimal) {
        String level = decimal == Decimal.COMMA && text.indexOf(',') > 0 && NumberParser.isNumber(text)
                ? text.replace(".", "").replace(',', '.')
                : text;
        return level.endsWith(".0") && !Double.isNaN(NumberParser.parse(level, '.'))
                ? level.substring(0, level.length() - 2)
                : level;
    }

    /** NaN for a gap. For a categorical column, the level's position or {@link #UNSEEN}. */
    double read(Cells cells, int row) {
        double value = cells.numbers()[row * header.columns() + position];
        if (column.kind() == Column.Kind.NUMBER && Double.isFinite(value) && !marks.isGap(value)) {
            return ColumnType.convert(value, unit, column.unit());
        }
        String cell = cells.text(row, position);
        String text = marks.areNamed() && marks.isGap(cell) ? "" : cell;
        value = switch (column.kind()) {
            case NUMBER -> number(text, cells.line(row));
            case BOOLEAN -> truth(text, cells.line(row));
            case CATEGORY -> position(text);
        };
        gaps += Double.isNaN(value) ? 1 : 0;
        return value;
    }

    /** The key of a row's group; empty for a gap. */
    String group(Cells cells, int row) {
        String text = cells.text(row, position);
        if (marks.in(header.types().get(position)).isGap(text)) {
            gaps++;
            return "";
        }
        return level(text, decimal);
    }

    private double position(String text) {
        Integer known = levels.get(text);
        if (known == null) {
            known = levels.get(level(text, decimal));
        }
        if (known != null) {
            return known;
        }
        if (feature ? marks.isGap(text) : marks.isGapAmongNumbers(text)) {
            return GapMarks.formLevelOf(column) ? 1 : Double.NaN;
        }
        // A spreadsheet turns 02134 into 2134, and 1.50 into 1.5.
        double value = NumberParser.parse(text, decimal);
        int match = (int) UNSEEN;
        for (int k = 0; Math.abs(value) < 1e15 && k < column.levels().size(); k++) {
            if (NumberParser.parse(column.levels().get(k), '.') == value) {
                if (match >= 0) {
                    return UNSEEN;
                }
                match = k;
            }
        }
        return match;
    }

    private double truth(String text, long line) {
        double value = Double.isNaN(CellWords.truth(text)) ? NumberParser.parse(text, decimal) : CellWords.truth(text);
        if (value != 0 && value != 1 && !marks.isGapAmongNumbers(text)) {
            throw error(
                    line,
                    "expected true or false but found " + CellWords.quote(text) + ". Correct it, or leave it empty.");
        }
        return value;
    }

    private double number(String text, long line) {
        double value = NumberParser.parse(text, decimal);
        if (Double.isInfinite(value)) {
            throw error(
                    line,
                    CellWords.quote(text) + " is infinite, or too large for a double. Correct it, or leave it empty.");
        }
        if (Double.isNaN(value)) {
            if (marks.isGapAmongNumbers(text)) {
                return value;
            }
            throw error(line, whyNot(text));
        }
        if (NumberParser.isPercentage(text) && percentages++ == 0) {
            firstPercentage = line;
        }
        char sign = NumberParser.currency(text);
        if (sign != 0 && currency != 0 && sign != currency) {
            throw error(
                    line,
                    CellWords.quote(text) + " is in another currency than the " + currency + " above. Convert it.");
        }
        currency = sign == 0 ? currency : sign;
        if (grouped.isEmpty() && Math.abs(value) >= 1000 && isAmbiguous(text)) {
            grouped =
                    CellWords.quote(text) + " in " + CellWords.quote(column.name()) + " as " + NumberParser.text(value);
        }
        return value;
    }

    /** Whether the text would be another number under the other decimal mark. */
    private static boolean isAmbiguous(String text) {
        return Math.abs(NumberParser.parse(text, '.') - NumberParser.parse(text, ',')) > 0;
    }

    private String whyNot(String text) {
        String found = CellWords.quote(text);
        if (isAmbiguous(text)) {
            return found + " could be " + NumberParser.text(NumberParser.parse(text, '.')) + " or "
                    + NumberParser.text(NumberParser.parse(text, ','))
                    + ". Name the decimal mark: --decimal point for the "
                    + "first, or --decimal comma for the second.";
        }
        if (NumberParser.isNumber(text)) {
            return found + " is no number with a decimal " + (decimal == Decimal.COMMA ? "comma" : "point")
                    + ", which this column is read with. Correct it, or set --decimal.";
        }
        if (Spelling.fold(text).equals(Spelling.fold(column.name()))) {
            return "the header is repeated here, as when files are joined. Remove the " + header.unit()
                    + ", or set --skip if the table starts here.";
        }
        if (CellWords.isTotal(text)) {
            return "found " + found + " among numbers. Remove the " + header.unit() + " of totals.";
        }
        return "expected a number but found " + found + ". Correct it, or leave it empty" + remedy + "."
                + (text.chars().anyMatch(Character::isDigit) ? "" : " If it marks a gap, name it in --na.");
    }

    /** After that many rows: refuses a mix of 5% and 5, and says how doubtful spellings were read. */
    void finish(long rows, List<String> notes) {
        refuseMixedPercentages(rows);
        if (percentages > 0) {
            notes.add("Read the percentages in " + CellWords.quote(column.name()) + " as fractions: 5% is 0.05.");
        }
        if (unit != null && column.unit() == null && feature) {
            notes.add("Read the durations in " + CellWords.quote(column.name()) + " as " + Names.word(unit)
                    + ". The model does not record its own unit, so check that it is the same.");
        }
        if (!grouped.isEmpty()) {
            notes.add("Read " + grouped + " (--decimal overrides this).");
        }
    }

    void refuseMixedPercentages(long rows) {
        if (percentages > 0 && percentages < rows - gaps) {
            throw error(
                    firstPercentage,
                    "some cells have a percent sign, and others in the column have none. Write them all in one way.");
        }
    }

    InvalidInputException error(long line, String causeAndRemedy) {
        return header.error(line, position, causeAndRemedy);
    }
}
