package io.github.indexfit.io.internal.xlsx;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import io.github.indexfit.io.internal.cells.CellWords;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** A sheet's rows as they are stored, one at a time, with each cell as a number or a text. */
final class SheetCells implements AutoCloseable {
    /** What a formula reads as when the file holds no result for it. */
    static final String NO_RESULT = "#UNCALCULATED";

    private static final int LAST_ROW = 1 << 20;
    private static final int MOST_COLUMNS = 1 << 14;
    private static final double EXACT = 1e15;

    /** Merged cells. Rows count from 1 and columns from 0, and both ends are included. */
    record Range(long top, int left, long bottom, int right) {}

    long line;

    /** The row's cells are the first this many of the arrays. */
    int width;

    /** NaN where the cell is no number. */
    double[] numbers = new double[0];

    /** Null where the cell is a number that the double gives in full. */
    @Nullable
    String[] texts = new String[0];

    /** The row's cells that have a formula, and those of them whose saved result is not 0. */
    final BitSet formulas = new BitSet();

    final BitSet results = new BitSet();

    /** A sheet lists these after its last row. */
    final List<Range> merged = new ArrayList<>();

    private final Workbook workbook;
    private final String file;
    private final XmlPart xml;

    SheetCells(Workbook workbook, Workbook.Sheet sheet, String file) {
        this.workbook = workbook;
        this.file = file;
        try {
            xml = workbook.open(sheet);
        } catch (IOException | XMLStreamException e) {
            throw Archive.damaged(file);
        }
    }

    /** Moves to the next row that is not empty, or returns false at the end. */
    boolean next() {
        try {
            while (xml.next()) {
                if (xml.is("row") && readRow()) {
                    return true;
                }
                if (xml.is("mergeCell")) {
                    String[] corners = xml.attribute("ref").split(":", -1);
                    String last = corners[corners.length - 1];
                    merged.add(new Range(row(corners[0]), column(corners[0]), row(last), column(last)));
                }
            }
            return false;
        } catch (XMLStreamException | RuntimeException e) {
            throw Archive.damaged(file);
        }
    }

    /** Sets a cell of this row, and empties any that it passes over. */
    void set(int column, double number, @Nullable String text) {
        if (column >= numbers.length) {
            numbers = Arrays.copyOf(numbers, 2 * column + 1);
            texts = Arrays.copyOf(texts, numbers.length);
        }
        for (; width <= column; width++) {
            numbers[width] = Double.NaN;
            texts[width] = "";
        }
        numbers[column] = number;
        texts[column] = text;
    }

    boolean isEmpty(int column) {
        return column >= width || "".equals(texts[column]);
    }

    private boolean readRow() throws XMLStreamException {
        String stated = xml.attribute("r");
        line = Math.max(line + 1, stated.isEmpty() ? 0 : Math.min(LAST_ROW, Long.parseLong(stated)));
        width = 0;
        formulas.clear();
        results.clear();
        boolean filled = false;
        for (int column = -1; xml.nextWithin("row"); ) {
            if (xml.is("c")) {
                String place = xml.attribute("r");
                column = place.isEmpty() ? column + 1 : column(place);
                readCell(Objects.checkIndex(column, MOST_COLUMNS));
                filled |= !isEmpty(column);
            }
        }
        return filled;
    }

    private void readCell(int column) throws XMLStreamException {
        String type = xml.attribute("t");
        String style = xml.attribute("s");
        String value = null;
        while (xml.nextWithin("c")) {
            if (xml.is("f")) {
                formulas.set(column);
            } else if (xml.is("v")) {
                value = XmlPart.unescaped(xml.text());
            } else if (xml.is("is")) {
                value = xml.richText();
            }
        }
        String saved = value == null ? "" : CellWords.clean(value);
        boolean text = type.equals("str") || type.equals("inlineStr");
        if (saved.isEmpty()) {
            // Only a formula that gives text can have nothing as its result.
            if (formulas.get(column) && !(text && value != null)) {
                set(column, Double.NaN, NO_RESULT);
                return;
            }
        } else if (type.isEmpty() || type.equals("n")) {
            setNumber(column, saved, style.isEmpty() ? 0 : Integer.parseInt(style));
        } else {
            set(
                    column,
                    Double.NaN,
                    switch (type) {
                        case "s" -> workbook.string(Integer.parseInt(saved));
                        case "b" -> Boolean.toString(saved.equals("1") || saved.equalsIgnoreCase("true"));
                        case "d" -> SheetDates.text(saved);
                        default -> saved;
                    });
        }
        if (formulas.get(column) && !(saved.equals("0") || saved.equals("0.0"))) {
            results.set(column);
        }
    }

    private void setNumber(int column, String digits, int style) {
        double number = JavaDoubleParser.parseDouble(digits);
        String date = workbook.date(number, style);
        if (date == null) {
            set(column, number, Math.abs(number) < EXACT ? null : digits);
        } else {
            set(column, Double.NaN, date);
        }
    }

    /** From a place such as AB12. */
    private static int column(String place) {
        int column = 0;
        for (int at = 0; at < place.length() && Character.isLetter(place.charAt(at)); at++) {
            column = 26 * column + Character.toUpperCase(place.charAt(at)) - 'A' + 1;
        }
        return Objects.checkIndex(column - 1, MOST_COLUMNS);
    }

    private static long row(String place) {
        return Long.parseLong(place.replaceFirst("^\\p{Alpha}+", ""));
    }

    @Override
    public void close() {
        xml.close();
    }
}
