package io.github.indexfit.io.internal.xlsx;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.spec.Names;
import io.github.indexfit.io.internal.cells.CellGrid;
import io.github.indexfit.io.internal.cells.CellSource;
import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.cells.Cells;
import io.github.indexfit.io.internal.cells.Decimal;
import io.github.indexfit.io.internal.cells.Footer;
import io.github.indexfit.io.internal.cells.FormatHints;
import io.github.indexfit.io.internal.cells.GridFeed;
import io.github.indexfit.io.internal.cells.HeadRow;
import io.github.indexfit.io.internal.cells.Header;
import io.github.indexfit.io.internal.cells.HeaderDetector;
import io.github.indexfit.io.internal.cells.Input;
import io.github.indexfit.io.internal.cells.Limits;
import io.github.indexfit.io.internal.cells.NumberParser;
import io.github.indexfit.io.internal.xlsx.Workbook.Sheet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A table on one sheet of a workbook. */
public final class XlsxSource implements CellSource {
    private final Workbook workbook;
    private final List<String> detected = new ArrayList<>();
    private final Sheet sheet;
    private final SheetSurvey survey;
    private final HeaderDetector layout;
    private final Header header;

    /** The empty columns to the left of the table. */
    private final int margin;

    private final long firstLine;
    private List<String> skipped = List.of();

    public static CellSource open(Input input, FormatHints hints) throws IOException {
        return new XlsxSource(Workbook.open(input), input.name(), hints);
    }

    private XlsxSource(Workbook workbook, String name, FormatHints hints) {
        this.workbook = workbook;
        List<Sheet> sheets = workbook.sheets;
        sheet = choose(sheets, name, hints);
        String file = sheets.size() == 1 ? name : name + ", sheet " + CellWords.quote(sheet.name());
        List<HeadRow> textOnly = new ArrayList<>();
        survey = SheetSurvey.of(workbook, sheet, file);
        List<HeadRow> rows = head(sheet, survey, file, hints, textOnly);
        if (rows.isEmpty()) {
            throw new InvalidInputException(file + " has no rows. Check --sheet and --skip.");
        }
        margin = margin(rows);
        rows = withoutMargin(rows);
        layout = new HeaderDetector(file, "row", rows, hints);
        HeadRow top = rows.get(Math.max(0, layout.header()));
        int columns = layout.header() < 0 ? 1 : new HeadRow(0, 0, layout.headerCells()).reach();
        for (HeadRow row : layout.data()) {
            columns = Math.max(columns, row.reach());
        }
        Limits.checkColumns(file, columns);
        List<String> names =
                layout.header() < 0 ? List.of() : HeaderDetector.names(file, layout.headerCells(), columns);
        if (layout.header() >= 0 && hints.skip() == null) {
            checkMergedNames(file, top, layout);
        }
        List<HeadRow> texts = withoutMargin(textOnly.subList(layout.firstData(), textOnly.size()));
        header = new Header(file, "row", true, names, Decimal.detect(texts, columns, hints.decimal(), '\0'));
        firstLine = layout.header() < 0
                ? rows.get(layout.firstData()).line()
                : rows.get(layout.firstData() - 1).line() + 1;
        detected.addAll(layout.notes(0));
        if (names.isEmpty() && hints.header() == null) {
            detected.add("Detected no header, so the columns are x1 to x" + columns + ".");
        }
    }

    /** A name that is merged over several columns of numbers would leave all but the first without one. */
    private void checkMergedNames(String file, HeadRow top, HeaderDetector found) {
        for (SheetCells.Range range : survey.merged()) {
            int left = range.left() - margin;
            if (range.top() <= top.line()
                    && top.line() <= range.bottom()
                    && left >= 0
                    && range.right() > range.left()
                    && !top.cell(left).isEmpty()
                    && found.isNumeric(left)
                    && found.isNumeric(left + 1)) {
                throw new InvalidInputException(
                        file + ", row " + top.line() + ": the merged cell " + CellWords.quote(top.cell(left))
                                + " names several columns. Give each its own name. If the next row has the names, add --skip "
                                + top.line() + " --header yes.");
            }
        }
    }

    /** The named sheet, or else the first visible one that has a table of numbers. */
    private Sheet choose(List<Sheet> sheets, String file, FormatHints hints) {

        List<String> names = sheets.stream().map(Sheet::name).toList();
        String typed = hints.sheet();
        if (typed != null) {
            double position = names.contains(typed) ? 0 : NumberParser.parse(typed, '.');
            return position >= 1 && position <= sheets.size() && position == Math.rint(position)
                    ? sheets.get((int) position - 1)
                    : sheets.get(Names.find(typed, names, file + ": --sheet names no sheet:"));
        }
        if (sheets.size() == 1) {
            return sheets.get(0);
        }
        Sheet chosen = sheets.stream()
                .filter(Sheet::visible)
                .filter(each -> isTable(head(each, SheetSurvey.none(), file, hints, new ArrayList<>())))
                .findFirst()
                .orElse(sheets.get(0));
        detected.add("Read the sheet " + CellWords.quote(chosen.name()) + ", of " + Names.list(names)
                + " (--sheet overrides this).");
        return chosen;
    }

    /**
     * Whether the rows look like a table and not like notes: one row has several numbers, or five have a label and a
     * number.
     */
    private static boolean isTable(List<HeadRow> rows) {
        long weight = 0;
        for (HeadRow row : rows) {
            long numbers = row.cells().stream().filter(NumberParser::isNumber).count();
            weight += numbers > 1 ? 5 : row.filled() > 1 ? numbers : 0;
        }
        return weight >= 5;
    }

    private List<HeadRow> head(Sheet sheet, SheetSurvey known, String file, FormatHints hints, List<HeadRow> textOnly) {
        try (SheetRows rows = new SheetRows(workbook, sheet, known, file)) {
            return rows.head(hints.skip() == null ? 0 : hints.skip(), textOnly);
        }
    }

    private static int margin(List<HeadRow> rows) {
        int margin = Integer.MAX_VALUE;
        for (HeadRow row : rows) {
            int first = 0;
            while (row.cell(first).isEmpty()) {
                first++;
            }
            margin = Math.min(margin, first);
        }
        return margin;
    }

    private List<HeadRow> withoutMargin(List<HeadRow> rows) {
        return rows.stream()
                .map(row -> new HeadRow(
                        row.line(), 0, row.cells().subList(margin, row.cells().size())))
                .toList();
    }

    @Override
    public Header header() {
        return header;
    }

    @Override
    public void scan(boolean[] wanted, Cells.Visitor visitor) {
        Footer footer = new Footer(header, layout, visitor);
        GridFeed feed = new GridFeed(header.columns(), footer);
        long outside = 0;
        long line = firstLine;
        try (SheetRows reader = new SheetRows(workbook, sheet, survey, header.file())) {
            SheetCells rows = reader.cells;
            while (reader.next()) {
                // Empty rows are not stored, but predictions must line up with the sheet.
                for (; line <= rows.line; line++) {
                    int row = feed.grid().addRow(line);
                    if (line == rows.line && !copy(rows, wanted, feed.grid(), row) && outside == 0) {
                        outside = line;
                    }
                    if (!feed.passIfFull()) {
                        return;
                    }
                }
            }
        }
        feed.finish();
        List<String> notes = new ArrayList<>(footer.notes());
        if (outside > 0) {
            notes.add("Skipped cells beside the table's columns, from row " + outside + ".");
        }
        skipped = notes;
    }

    /** Returns whether all of the row lies within the table. */
    private boolean copy(SheetCells rows, boolean[] wanted, CellGrid grid, int row) {
        boolean within = true;
        for (int at = 0; at < rows.width; at++) {
            int column = at - margin;
            String text = rows.texts[at];
            if (column < 0 || column >= header.columns()) {
                within &= "".equals(text);
                continue;
            }
            if (wanted[column] && SheetCells.NO_RESULT.equals(text) && !CellWords.isTotal(grid.text(row, 0))) {
                throw header.error(
                        rows.line,
                        column,
                        "the cell has a formula but no saved result. Open the file in a spreadsheet, recalculate, and save it.");
            }
            grid.setNumber(row, column, rows.numbers[at]);
            if (text != null) {
                grid.setText(row, column, text);
            }
        }
        return within;
    }

    @Override
    public List<String> notes() {
        List<String> notes = new ArrayList<>(detected);
        notes.addAll(skipped);
        return notes;
    }

    @Override
    public void close() throws IOException {
        workbook.close();
    }
}
