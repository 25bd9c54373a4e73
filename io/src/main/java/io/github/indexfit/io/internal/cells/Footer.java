package io.github.indexfit.io.internal.cells;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Filters out rows of totals and remarks at the foot of a table. Such rows are buffered until it is known whether more
 * data follow; if so, they are passed on like any others.
 */
public final class Footer implements Cells.Visitor {
    private static final int MOST_ROWS = 50;
    private static final int MOST_LEVELS = 10;

    private final Header header;
    private final HeaderDetector layout;
    private final Cells.Visitor visitor;
    private final List<CellGrid> held = new ArrayList<>();
    private final List<String> labels = new ArrayList<>();

    public Footer(Header header, HeaderDetector layout, Cells.Visitor visitor) {
        this.header = header;
        this.layout = layout;
        this.visitor = visitor;
    }

    @Override
    public boolean visit(Cells cells) {
        int body = cells.rows();
        int row = cells.rows() - 1;
        int found = 0;
        for (; row >= 0 && found < MOST_ROWS; row--) {
            int first = cells.firstFilled(row, header.columns());
            if (first < header.columns()) {
                if (label(cells, row, first).isEmpty()) {
                    break;
                }
                body = row;
                found++;
            }
        }
        if (row >= 0 || held.size() > MOST_ROWS) {
            for (CellGrid earlier : held) {
                if (!visitor.visit(earlier)) {
                    return false;
                }
            }
            held.clear();
            labels.clear();
        } else if (!held.isEmpty()) {
            body = 0;
        }
        hold(cells, body);
        return body == 0 || visitor.visit(body == cells.rows() ? cells : new Upper(cells, body));
    }

    /** Names the rows that were kept back, once the scan has ended. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        for (int i = 0; i < held.size(); i++) {
            notes.add(note(header, held.get(i).line(0), labels.get(i)));
        }
        return notes;
    }

    public static String note(Header header, long line, String label) {
        return "Skipped " + header.unit() + " " + line + " below the table, a total or a remark: "
                + CellWords.quote(label) + ".";
    }

    private void hold(Cells cells, int from) {
        for (int row = from; row < cells.rows(); row++) {
            int first = cells.firstFilled(row, header.columns());
            if (first < header.columns()) {
                CellGrid copy = new CellGrid(1, header.columns());
                copy.copyRow(cells, row);
                held.add(copy);
                labels.add(label(cells, row, first));
            }
        }
    }

    /** The word that marks a row as a total or a remark; empty for a row of data. */
    private String label(Cells cells, int row, int first) {
        String text = cells.text(row, first);
        if (header.columns() == 1 || !CellWords.isWord(text)) {
            return "";
        }
        if (CellWords.isTotal(text)) {
            return isLevel(text, first, cells.line(row)) ? "" : text;
        }
        if (CellWords.isStatistic(text) && (layout.isNumeric(first) || holdsLabels(first))) {
            return text;
        }
        for (int column = first + 1; column < header.columns(); column++) {
            if (!cells.text(row, column).isEmpty()) {
                return "";
            }
        }
        boolean sentence = text.indexOf(' ') > 0 && !isLevel(text, first, cells.line(row)) && text.contains(":");
        return sentence || (layout.isNumeric(first) && !Character.isDigit(text.charAt(0))) ? text : "";
    }

    /**
     * Whether a column holds mostly distinct row labels. There a word such as Average marks a total, and is not a
     * level.
     */
    private boolean holdsLabels(int column) {
        Set<String> labelled = new HashSet<>();
        for (HeadRow row : layout.data()) {
            labelled.add(row.cell(column));
        }
        return labelled.size() > MOST_LEVELS
                && 2 * labelled.size() > layout.data().size();
    }

    private boolean isLevel(String text, int column, long line) {
        for (HeadRow row : layout.data()) {
            if (row.line() < line && row.cell(column).equals(text)) {
                return true;
            }
        }
        return false;
    }

    /** The first rows of some cells. */
    private record Upper(Cells all, int rows) implements Cells {
        @Override
        public double[] numbers() {
            return all.numbers();
        }

        @Override
        public String text(int row, int column) {
            return all.text(row, column);
        }

        @Override
        public long line(int row) {
            return all.line(row);
        }
    }
}
