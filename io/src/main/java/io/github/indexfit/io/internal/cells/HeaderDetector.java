package io.github.indexfit.io.internal.cells;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Spelling;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the header and the first row of data among the first rows of a text file or a sheet. */
public final class HeaderDetector {
    private static final int MOST_ROWS_BELOW_HEADER = 2;
    private static final int CLEAR_LEAD = 8;

    private final String file;
    private final String unit;
    private final List<HeadRow> spelled;
    private final List<HeadRow> rows;
    private final boolean[] numeric;
    private final int fullest;
    private final int header;
    private final int firstData;

    /**
     * Works out the layout.
     *
     * @param first at least one row
     */
    public HeaderDetector(String file, String unit, List<HeadRow> first, FormatHints hints) {
        this.file = file;
        this.unit = unit;
        this.rows = withUsualGaps(first, hints.gaps());
        this.spelled = first;
        List<HeadRow> lower = rows.subList(rows.size() / 2, rows.size());
        int columns = 0;
        int most = 0;
        for (HeadRow row : lower) {
            columns = Math.max(columns, row.reach());
            most = Math.max(most, row.filled());
        }
        fullest = most;
        numeric = new boolean[columns];
        for (int column = 0; column < columns; column++) {
            numeric[column] = holdsNumbers(rows, column);
        }
        int top = hints.skip() == null ? belowDetails() : 0;
        if (Boolean.FALSE.equals(hints.header())) {
            header = -1;
        } else if (hints.header() != null && hints.skip() != null) {
            header = 0;
        } else {
            header = belowGroups(findHeader(top, hints));
        }
        firstData = header >= 0 ? belowUnits(header) : belowTitles(top, hints);
    }

    /** The user's marks of a gap would pass for names and units. */
    private static List<HeadRow> withUsualGaps(List<HeadRow> rows, GapMarks gaps) {
        if (!gaps.areNamed()) {
            return rows;
        }
        List<HeadRow> plain = new ArrayList<>();
        for (HeadRow row : rows) {
            List<String> cells = new ArrayList<>(row.cells());
            cells.replaceAll(cell -> gaps.isGap(cell) && CellWords.isWord(cell) ? "NA" : cell);
            plain.add(new HeadRow(row.line(), row.start(), cells));
        }
        return plain;
    }

    /** The position of the header among the rows, or −1. */
    public int header() {
        return header;
    }

    /** The cells of the header, which must exist, completed by any rows of it above. */
    public List<String> headerCells() {
        return StackedNames.of(spelled, header);
    }

    /** The position of the first row of data, which is the number of rows if there is none. */
    public int firstData() {
        return firstData;
    }

    public List<HeadRow> data() {
        return spelled.subList(firstData, rows.size());
    }

    /** Whether the first rows hold mostly numbers in a column. */
    public boolean isNumeric(int column) {
        return column < numeric.length && numeric[column];
    }

    /** The header's cells as that many names, each on one line. */
    public static List<String> names(String file, List<String> cells, int columns) {
        List<String> names = new ArrayList<>(columns);
        for (int column = 0; column < columns; column++) {
            String name = column < cells.size() ? cells.get(column) : "";
            if (name.length() > Limits.NAME_LENGTH) {
                throw new InvalidInputException(file + ": the name of column " + (column + 1) + " has more than "
                        + Limits.NAME_LENGTH + " characters, which is the limit. Shorten it, or check --delimiter.");
            }
            names.add(name.replace('\n', ' '));
        }
        return names;
    }

    /** Says which rows were skipped, counting that many above the first that it was given. */
    public List<String> notes(int earlier) {
        List<String> notes = new ArrayList<>();
        int above = header >= 0 ? header : firstData;
        if (above + earlier > 0 && above < rows.size()) {
            notes.add("Skipped " + CellWords.count(above + earlier, unit) + " above the table, which starts on " + unit
                    + " " + rows.get(above).line() + " (--skip overrides this).");
        }
        for (int i = belowHeader(header); header >= 0 && i < firstData; i++) {
            notes.add("Skipped " + unit + " " + rows.get(i).line() + ", which has only words, such as units, "
                    + "between the header and the numbers.");
        }
        if (header >= 0 && count(rows.get(header), true) > 0) {
            notes.add("Took the numbers on " + unit + " " + rows.get(header).line()
                    + " as column names (--header no overrides this).");
        }
        return notes;
    }

    private static boolean holdsNumbers(List<HeadRow> rows, int column) {
        int balance = 0;
        int middle = rows.size() / 2;
        // Numbers vote for a numeric column and words against it, until one side leads clearly. Words in the upper half
        // do not vote, since they may be titles and names.
        for (int k = 0; k < rows.size() && Math.abs(balance) < CLEAR_LEAD; k++) {
            int i = (middle + k) % rows.size();
            String cell = rows.get(i).cell(column);
            if (NumberParser.isNumber(cell)) {
                balance += i > 0 || middle == 0 ? 1 : 0;
            } else if (i >= middle && !GapMarks.USUAL.isGapAmongNumbers(cell)) {
                balance--;
            }
        }
        return balance > 0;
    }

    /** The numbers, or else the words, that a row has in the numeric columns. */
    private int count(HeadRow row, boolean numbers) {
        int count = 0;
        for (int column = 0; column < Math.min(numeric.length, row.cells().size()); column++) {
            String cell = row.cell(column);
            count += numeric[column] && (numbers ? NumberParser.isNumber(cell) : CellWords.isWord(cell)) ? 1 : 0;
        }
        return count;
    }

    /** Skips details such as "Rows: 60", of a label and a value each, if a full row of words stands out below. */
    private int belowDetails() {
        for (int i = 1; i < rows.size() - 1 && rows.get(i - 1).filled() <= 2; i++) {
            HeadRow row = rows.get(i);
            if (NumberParser.isNumber(rows.get(i - 1).cell(0))) {
                break;
            }
            boolean apart = row.line() > rows.get(i - 1).line() + 1;
            boolean repeats = row.cells().equals(rows.get(0).cells()) || repeatsBelow(i);
            boolean fuller = row.filled() > 2;
            if ((apart || fuller)
                    && !repeats
                    && row.filled() >= fullest
                    && count(row, true) == 0
                    && count(row, false) > 0) {
                return i;
            }
        }
        return 0;
    }

    private int findHeader(int top, FormatHints hints) {
        int named = rowWithNames(hints.expected());
        if (named >= 0) {
            return named;
        }
        int best = -1;
        int mostDistinct = 0;
        int full = top;
        for (; full < rows.size() && !isFullOfData(rows.get(full)); full++) {
            HeadRow row = rows.get(full);
            int distinct = distinct(row);
            boolean wordy = count(row, false) > 0 || (count(row, true) == 0 && hasWord(row) && !repeatsBelow(full));
            if (wordy && distinct > mostDistinct && !isTitle(row)) {
                best = full;
                mostDistinct = distinct;
            }
        }
        if (full == rows.size()) {
            return best >= 0 || hints.header() == null ? firstFull(top, best) : top;
        }
        HeadRow row = rows.get(full);
        boolean soundHeader = best >= 0 && mostDistinct > fullest / 2;
        if (soundHeader && (count(row, false) == 0 || mostDistinct >= fullest - 1)) {
            return best;
        }
        List<HeadRow> below = rows.subList(full + 1, rows.size());
        return hints.header() != null || NumericHeader.isHeader(row, below, numeric, file + ", " + unit) ? full : best;
    }

    /** For a table with no numeric column: the first row that has about as many filled cells as the rest. */
    private int firstFull(int top, int latest) {
        for (int i = top; i <= latest; i++) {
            if (rows.get(i).filled() >= Math.max(Math.min(2, fullest), fullest - 1)) {
                return repeatsBelow(i) ? -1 : i;
            }
        }
        return latest;
    }

    private int rowWithNames(List<String> expected) {
        Set<String> wanted = new HashSet<>();
        boolean words = false;
        for (String name : expected) {
            wanted.add(Spelling.fold(name));
            words |= CellWords.isWord(name);
        }
        // Too few expected names do not identify the header: one word could belong to a title, and numbers could be
        // data.
        boolean telling = words ? wanted.size() >= Math.min(2, fullest) : wanted.size() > 2;
        for (int i = 0; telling && i < (words ? rows.size() : 1); i++) {
            Set<String> found = new HashSet<>();
            for (String cell : rows.get(i).cells()) {
                found.add(Spelling.fold(cell));
            }
            if (found.containsAll(wanted)) {
                return i;
            }
        }
        return -1;
    }

    private boolean isFullOfData(HeadRow row) {
        return 4 * row.filled() > 3 * fullest - 3 && !isTitle(row) && count(row, true) > 0;
    }

    private boolean isTitle(HeadRow row) {
        return row.filled() == 1 && fullest > 1 && !(fullest == 2 && row.cell(0).isEmpty());
    }

    private static boolean hasWord(HeadRow row) {
        for (String cell : row.cells()) {
            if (CellWords.isWord(cell)) {
                return true;
            }
        }
        return false;
    }

    private static int distinct(HeadRow row) {
        Set<String> cells = new HashSet<>(row.cells());
        cells.remove("");
        return cells.size();
    }

    /** Whether a word of the row recurs in its column, as levels do and names do not. */
    private boolean repeatsBelow(int i) {
        for (int column = 0; column < rows.get(i).cells().size(); column++) {
            String cell = rows.get(i).cell(column);
            for (int below = i + 1; !isNumeric(column) && !cell.isEmpty() && below < rows.size(); below++) {
                if (cell.equals(rows.get(below).cell(column))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The lowest row of a header whose upper rows name groups of columns. */
    private int belowGroups(int top) {
        int row = top;
        while (row >= 0 && belowUnits(row) > row + 1 && StackedNames.namesGroups(rows.get(row), rows.get(row + 1))) {
            row++;
        }
        return row;
    }

    private int belowHeader(int names) {
        return names + (StackedNames.hasIndexRow(rows, names) ? 2 : 1);
    }

    private int belowUnits(int names) {
        int first = belowHeader(names);
        while (first <= names + MOST_ROWS_BELOW_HEADER && first < rows.size() - 1 && isUnits(first)) {
            first++;
        }
        return first;
    }

    /** Whether a row gives units: it has no number. A single bare word beside text counts as a typing error instead. */
    private boolean isUnits(int i) {
        HeadRow row = rows.get(i);
        boolean marked = true;
        int texts = 0;
        for (String cell : row.cells()) {
            marked &= cell.isEmpty() || cell.startsWith("(") || cell.startsWith("[") || cell.contains("---");
        }
        for (int column = 0; column < numeric.length; column++) {
            String cell = row.cell(column);
            texts += numeric[column] || cell.isEmpty() ? 0 : 1;
            if (numeric[column] && !cell.isEmpty() && Character.isDigit(cell.charAt(0)) && !cell.startsWith("1/")) {
                return false;
            }
        }
        return count(row, true) == 0
                && count(row, false) >= (marked || (texts == 0 && row.filled() < fullest) ? 1 : 2)
                && !repeatsBelow(i);
    }

    private int belowTitles(int top, FormatHints hints) {
        int first = top;
        while (hints.skip() == null && first < rows.size() - 1 && isTitle(rows.get(first))) {
            HeadRow row = rows.get(first);
            if (!CellWords.isWord(row.cell(row.reach() - 1)) || repeatsBelow(first)) {
                break;
            }
            first++;
        }
        return first;
    }
}
