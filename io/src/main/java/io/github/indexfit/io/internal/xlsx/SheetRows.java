package io.github.indexfit.io.internal.xlsx;

import io.github.indexfit.io.internal.cells.HeadRow;
import io.github.indexfit.io.internal.cells.NumberParser;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A sheet's rows as a reader sees them: a merged cell's value stands in each of its rows, and no placeholder counts. */
final class SheetRows implements AutoCloseable {
    /** The value of merged cells, and how far down it reaches. */
    private record Span(
            int column,
            long bottom,
            double number,
            @Nullable String text) {}

    /** The current row. */
    final SheetCells cells;

    private final SheetSurvey survey;
    private final List<Span> spans = new ArrayList<>();
    private int nextRange;

    SheetRows(Workbook workbook, Workbook.Sheet sheet, SheetSurvey survey, String file) {
        this.cells = new SheetCells(workbook, sheet, file);
        this.survey = survey;
    }

    /** Moves to the next row that has a value of its own, or returns false at the end. */
    boolean next() {
        if (!cells.next()) {
            return false;
        }
        for (int column = cells.formulas.nextSetBit(0); column >= 0; column = cells.formulas.nextSetBit(column + 1)) {
            if (survey.placeholders().get(column)) {
                cells.set(column, Double.NaN, SheetCells.NO_RESULT);
            }
        }
        spans.removeIf(span -> span.bottom < cells.line);
        for (Span span : spans) {
            if (cells.isEmpty(span.column)) {
                cells.set(span.column, span.number, span.text);
            }
        }
        List<SheetCells.Range> merged = survey.merged();
        for (; nextRange < merged.size() && merged.get(nextRange).top() <= cells.line; nextRange++) {
            SheetCells.Range range = merged.get(nextRange);
            int column = range.left();
            if (range.top() == cells.line && !cells.isEmpty(column)) {
                spans.add(new Span(column, range.bottom(), cells.numbers[column], cells.texts[column]));
            }
        }
        return true;
    }

    /** The first rows after {@code skip}, as text. {@code textOnly} receives the same rows without their numeric cells. */
    List<HeadRow> head(int skip, List<HeadRow> textOnly) {
        List<HeadRow> head = new ArrayList<>();
        while (head.size() < HeadRow.SAMPLE && next()) {
            if (cells.line > skip) {
                List<String> all = new ArrayList<>();
                List<String> words = new ArrayList<>();
                for (int column = 0; column < cells.width; column++) {
                    String text = cells.texts[column];
                    all.add(text == null ? NumberParser.text(cells.numbers[column]) : text);
                    words.add(text == null ? "" : text);
                }
                head.add(new HeadRow(cells.line, 0, all));
                textOnly.add(new HeadRow(cells.line, 0, words));
            }
        }
        return head;
    }

    @Override
    public void close() {
        cells.close();
    }
}
