package io.github.indexfit.io.internal.xlsx;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.cells.HeadRow;
import io.github.indexfit.io.internal.cells.NumberParser;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;

/** The rows of a sheet that are not empty, one at a time, with each cell as a number or a text. */
final class SheetRows implements AutoCloseable {
    /** What a formula reads as when the file holds no result for it. */
    static final String NO_RESULT = "#UNCALCULATED";

    private static final int LAST_ROW = 1 << 20;

    long line;

    /** NaN where the cell is no number. */
    double[] numbers = new double[0];

    /** Null where the cell is a number that the double gives in full. */
    @Nullable
    String[] texts = new String[0];

    private final String file;
    private final Stream<Row> stream;
    private final Iterator<Row> rows;
    private final Map<String, Boolean> dateFormats = new HashMap<>();

    SheetRows(Sheet sheet, String file) {
        this.file = file;
        try {
            stream = sheet.openStream();
            rows = stream.iterator();
        } catch (IOException | RuntimeException e) {
            throw damaged(file);
        }
    }

    static InvalidInputException damaged(String file) {
        return new InvalidInputException(file + " is cut off or damaged. Open it in a spreadsheet, and save it again.");
    }

    /** Moves to the next row, or returns false at the end. */
    boolean next() {
        try {
            while (rows.hasNext()) {
                Row row = rows.next();
                line = Math.max(line + 1, Math.min(LAST_ROW, row.getRowNum()));
                if (load(row)) {
                    return true;
                }
            }
            return false;
        } catch (RuntimeException e) {
            throw damaged(file);
        }
    }

    /**
     * The first rows after {@code skip}, as text. {@code textOnly} receives the same rows without their numeric cells.
     */
    List<HeadRow> head(int skip, List<HeadRow> textOnly) {
        List<HeadRow> head = new ArrayList<>();
        while (head.size() < HeadRow.SAMPLE && next()) {
            if (line > skip) {
                List<String> cells = new ArrayList<>();
                List<String> words = new ArrayList<>();
                for (int column = 0; column < texts.length; column++) {
                    String text = texts[column];
                    cells.add(text == null ? NumberParser.text(numbers[column]) : text);
                    words.add(text == null ? "" : text);
                }
                head.add(new HeadRow(line, 0, cells));
                textOnly.add(new HeadRow(line, 0, words));
            }
        }
        return head;
    }

    private boolean load(Row row) {
        numbers = new double[row.getCellCount()];
        texts = new String[numbers.length];
        boolean filled = false;
        for (int column = 0; column < numbers.length; column++) {
            numbers[column] = Double.NaN;
            texts[column] = read(row.hasCell(column) ? row.getCell(column) : null, column);
            filled |= !"".equals(texts[column]);
        }
        return filled;
    }

    private @Nullable String read(@Nullable Cell cell, int column) {
        if (cell == null) {
            return "";
        }
        Object value = cell.getValue();
        if (value instanceof BigDecimal number) {
            if (isDateFormat(cell)) {
                return date(cell);
            }
            numbers[column] = number.doubleValue();
            return Math.abs(numbers[column]) < 1e15 ? null : cell.getRawValue();
        }
        String raw = cell.getRawValue();
        if (value == null && (raw == null || raw.isEmpty()) && cell.getFormula() != null) {
            return NO_RESULT;
        }
        return CellWords.clean(value == null ? (raw == null ? "" : raw) : value.toString());
    }

    private static String date(Cell cell) {
        try {
            LocalDateTime time = cell.asDate();
            if (time.getYear() < 1900) {
                return time.toLocalTime().toString();
            }
            return time.toLocalTime().toNanoOfDay() == 0 ? time.toLocalDate().toString() : time.toString();
        } catch (DateTimeException | ArithmeticException e) {
            return "#DATE";
        }
    }

    /** A sheet stores a date as a number: only its format tells. The ids are those built into Excel. */
    private boolean isDateFormat(Cell cell) {
        Integer id = cell.getDataFormatId();
        if (id == null || id == 0) {
            return false;
        }
        if ((id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) || (id >= 50 && id <= 58)) {
            return true;
        }
        String format = cell.getDataFormatString();
        return format != null && dateFormats.computeIfAbsent(format, SheetRows::showsDate);
    }

    /** Whether a format has a code for part of a date, and none for digits, outside its literal text. */
    private static boolean showsDate(String format) {
        String codes =
                format.toLowerCase(Locale.ROOT).replaceAll("\"[^\"]*\"|\\[[^]]*]|[\\\\_*].|general|(?<=s)\\.0+", "");
        return codes.matches("[^0#?]*") && !codes.matches("[^ymdhs]*");
    }

    @Override
    public void close() {
        stream.close();
    }
}
