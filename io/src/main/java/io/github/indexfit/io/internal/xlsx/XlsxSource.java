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
import io.github.indexfit.io.internal.cells.HeadRow;
import io.github.indexfit.io.internal.cells.Header;
import io.github.indexfit.io.internal.cells.HeaderDetector;
import io.github.indexfit.io.internal.cells.Input;
import io.github.indexfit.io.internal.cells.Limits;
import io.github.indexfit.io.internal.cells.NumberParser;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;

/** A table on one sheet of a workbook. */
public final class XlsxSource implements CellSource {
    private final ReadableWorkbook workbook;
    private final List<String> detected = new ArrayList<>();
    private final Sheet sheet;
    private final HeaderDetector layout;
    private final Header header;

    /** The empty columns to the left of the table. */
    private final int margin;

    private final long firstLine;
    private List<String> skipped = List.of();

    public static CellSource open(Input input, FormatHints hints) throws IOException {
        byte[] bytes = WorkbookLimits.load(input);
        ReadableWorkbook workbook;
        try {
            WorkbookLimits.check(bytes, input.name());
            workbook = new ReadableWorkbook(new ByteArrayInputStream(bytes), new ReadingOptions(true, true));
        } catch (InvalidInputException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw SheetRows.damaged(input.name());
        }
        return new XlsxSource(workbook, input.name(), hints);
    }

    private XlsxSource(ReadableWorkbook workbook, String name, FormatHints hints) {
        this.workbook = workbook;
        List<Sheet> sheets = workbook.getSheets().toList();
        sheet = choose(sheets, name, hints);
        String file = sheets.size() == 1 ? name : name + ", sheet " + CellWords.quote(sheet.getName());
        List<HeadRow> textOnly = new ArrayList<>();
        List<HeadRow> rows = head(sheet, file, hints, textOnly);
        if (rows.isEmpty()) {
            throw new InvalidInputException(file + " has no rows. Check --sheet and --skip.");
        }
        margin = margin(rows);
        rows = withoutMargin(rows);
        layout = new HeaderDetector(file, "row", rows, hints);
        HeadRow top = rows.get(Math.max(0, layout.header()));
        int columns = layout.header() < 0 ? 1 : top.reach();
        for (HeadRow row : layout.data()) {
            columns = Math.max(columns, row.reach());
        }
        Limits.checkColumns(file, columns);
        List<String> names = layout.header() < 0 ? List.of() : HeaderDetector.names(file, top.cells(), columns);
        List<HeadRow> texts = withoutMargin(textOnly.subList(layout.firstData(), textOnly.size()));
        header = new Header(file, "row", true, names, Decimal.detect(texts, columns, hints.decimal(), '\0'));
        firstLine = layout.header() < 0
                ? rows.get(layout.firstData()).line()
                : rows.get(layout.firstData() - 1).line() + 1;
        detected.addAll(layout.notes());
        if (names.isEmpty() && hints.header() == null) {
            detected.add("Detected no header, so the columns are x1 to x" + columns + ".");
        }
    }

    /** The named sheet, or else the first visible one that has a table of numbers. */
    private Sheet choose(List<Sheet> sheets, String file, FormatHints hints) {
        if (sheets.isEmpty()) {
            throw SheetRows.damaged(file);
        }
        List<String> names =
                sheets.stream().map(Sheet::getName).map(String::valueOf).toList();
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
                .filter(each -> each.getVisibility() != SheetVisibility.HIDDEN)
                .filter(each -> each.getVisibility() != SheetVisibility.VERY_HIDDEN)
                .filter(each -> isTable(head(each, file, hints, new ArrayList<>())))
                .findFirst()
                .orElse(sheets.get(0));
        detected.add("Read the sheet " + CellWords.quote(chosen.getName()) + ", of " + Names.list(names)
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

    private static List<HeadRow> head(Sheet sheet, String file, FormatHints hints, List<HeadRow> textOnly) {
        try (SheetRows rows = new SheetRows(sheet, file)) {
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
        int columns = header.columns();
        CellGrid grid = new CellGrid(CellGrid.capacity(columns), columns);
        long outside = 0;
        long line = firstLine;
        try (SheetRows rows = new SheetRows(sheet, header.file())) {
            while (rows.next()) {
                // The library passes over empty rows, but predictions must line up with the sheet.
                for (; line <= rows.line; line++) {
                    int row = grid.addRow(line);
                    if (line == rows.line && !copy(rows, wanted, grid, row) && outside == 0) {
                        outside = line;
                    }
                    if (grid.isFull()) {
                        if (!footer.visit(grid)) {
                            return;
                        }
                        grid = new CellGrid(CellGrid.capacity(columns), columns);
                    }
                }
            }
        }
        footer.visit(grid);
        List<String> notes = new ArrayList<>(footer.notes());
        if (outside > 0) {
            notes.add("Skipped cells beside the table's columns, from row " + outside + ".");
        }
        skipped = notes;
    }

    /** Returns whether all of the row lies within the table. */
    private boolean copy(SheetRows rows, boolean[] wanted, CellGrid grid, int row) {
        boolean within = true;
        for (int at = 0; at < rows.texts.length; at++) {
            int column = at - margin;
            String text = rows.texts[at];
            if (column < 0 || column >= header.columns()) {
                within &= "".equals(text);
                continue;
            }
            if (wanted[column] && SheetRows.NO_RESULT.equals(text) && !CellWords.isTotal(grid.text(row, 0))) {
                throw header.error(
                        rows.line,
                        column,
                        "the cell has a formula but no saved result. Open the file in a spreadsheet, and save it.");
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
