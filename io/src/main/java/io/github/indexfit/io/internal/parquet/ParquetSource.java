package io.github.indexfit.io.internal.parquet;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.io.internal.cells.CellGrid;
import io.github.indexfit.io.internal.cells.CellSource;
import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.cells.Cells;
import io.github.indexfit.io.internal.cells.ColumnType;
import io.github.indexfit.io.internal.cells.Decimal;
import io.github.indexfit.io.internal.cells.FormatHints;
import io.github.indexfit.io.internal.cells.Header;
import io.github.indexfit.io.internal.cells.HeaderDetector;
import io.github.indexfit.io.internal.cells.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;

/** A table in one or more Parquet files with the same columns. Only the wanted columns are decoded. */
final class ParquetSource implements CellSource {
    private final List<Part> parts;
    private final List<Field> fields;
    private final Partitions partitions;
    private final Header header;
    private long rowsAbove;

    static CellSource of(String name, List<Part> parts, FormatHints hints) throws IOException {
        try (Part first = parts.get(0)) {
            return new ParquetSource(name, parts, fields(first, first.footer()), hints);
        }
    }

    private ParquetSource(String name, List<Part> parts, List<Field> fields, FormatHints hints) throws IOException {
        this.parts = parts;
        this.fields = fields;
        List<String> names = new ArrayList<>();
        List<ColumnType> types = new ArrayList<>();
        for (int k = 0; k < fields.size(); k++) {
            Field field = fields.get(k);
            field.width = field.expands() ? Math.max(1, firstLength(k)) : 1;
            field.column = names.size();
            Limits.checkColumns(name, (long) names.size() + field.width);
            names.addAll(field.columnNames());
            types.addAll(Collections.nCopies(field.width, field.type));
        }
        if (names.isEmpty()) {
            throw new InvalidInputException(name + " has no columns. Check the program that wrote it.");
        }
        partitions = new Partitions(parts, names);
        for (String column : partitions.names) {
            names.add(column);
            types.add(partitions.type(column));
        }
        List<Decimal> decimals = Decimal.detect(List.of(), names.size(), hints.decimal(), '\0');
        header = new Header(name, "row", false, HeaderDetector.names(name, names, names.size()), decimals, types);
    }

    private static List<Field> fields(Part part, ParquetMetadata footer) {
        WriterSchema writer =
                new WriterSchema(part.name, footer.getFileMetaData().getKeyValueMetaData());
        try {
            return Field.of(footer.getFileMetaData().getSchema(), writer);
        } catch (RuntimeException e) {
            throw part.damaged();
        }
    }

    /** A part's own fields, laid out as those of the first part. */
    private List<Field> matched(Part part, ParquetMetadata footer) {
        List<Field> own = fields(part, footer);
        if (!own.stream()
                .map(Field::signature)
                .toList()
                .equals(fields.stream().map(Field::signature).toList())) {
            throw new InvalidInputException(
                    part.name + " has other columns than " + parts.get(0).name + ". Keep one table in a folder.");
        }
        for (int k = 0; k < own.size(); k++) {
            own.get(k).width = fields.get(k).width;
            own.get(k).column = fields.get(k).column;
            own.get(k).unit = fields.get(k).unit;
        }
        return own;
    }

    /** The length of a field's first list that is not empty. */
    private int firstLength(int position) throws IOException {
        CellGrid scratch = new CellGrid(1, 1);
        for (Part part : parts) {
            try (part) {
                ParquetMetadata footer = part.footer();
                Field field = matched(part, footer).get(position);
                for (BlockMetaData group : footer.getBlocks()) {
                    Field.Reader reader = group.getRowCount() == 0 ? null : field.open(part, group);
                    for (long row = 0; reader != null && row < group.getRowCount(); row++) {
                        int length = reader.read(scratch, 0, 0);
                        if (length != 0) {
                            return length;
                        }
                    }
                }
            } catch (RuntimeException e) {
                throw ours(part, e);
            }
        }
        return 0;
    }

    @Override
    public Header header() {
        return header;
    }

    @Override
    public void scan(boolean[] wanted, Cells.Visitor visitor) throws IOException {
        rowsAbove = 0;
        for (Part part : parts) {
            try (part) {
                ParquetMetadata footer = part.footer();
                List<Field> needed = matched(part, footer).stream()
                        .filter(field -> isWanted(field, wanted))
                        .toList();
                for (BlockMetaData group : footer.getBlocks()) {
                    if (group.getRowCount() > 0 && !scan(part, group, needed, visitor)) {
                        return;
                    }
                }
            }
        }
    }

    private static boolean isWanted(Field field, boolean[] wanted) {
        for (int k = 0; k < field.width; k++) {
            if (wanted[field.column + k]) {
                return true;
            }
        }
        return false;
    }

    private boolean scan(Part part, BlockMetaData group, List<Field> needed, Cells.Visitor visitor) throws IOException {
        List<Field.Reader> readers = new ArrayList<>();
        for (long left = group.getRowCount(); left > 0; ) {
            int rows = (int) Math.min(left, CellGrid.capacity(header.columns()));
            CellGrid grid = new CellGrid(rows, header.columns());
            for (int row = 0; row < rows; row++) {
                grid.addRow(++rowsAbove);
            }
            try {
                for (int k = 0; k < needed.size(); k++) {
                    if (k == readers.size()) {
                        readers.add(needed.get(k).open(part, group));
                    }
                    fill(needed.get(k), readers.get(k), grid);
                }
            } catch (RuntimeException e) {
                throw ours(part, e);
            }
            partitions.fill(part, grid, header.columns() - partitions.names.size());
            left -= rows;
            if (!visitor.visit(grid)) {
                return false;
            }
        }
        return true;
    }

    private void fill(Field field, Field.Reader reader, CellGrid grid) {
        for (int row = 0; row < grid.rows(); row++) {
            int length = reader.read(grid, row, field.column);
            if (length != 0 && length != field.width) {
                throw header.error(
                        "the list " + CellWords.quote(field.name) + " has " + CellWords.count(length, "value")
                                + " on row " + grid.line(row) + ", but " + field.width
                                + " above. Make all equally long, or leave it out with --ignore.");
            }
        }
    }

    /**
     * Turns any exception of the Parquet library into a message that the file is damaged; the library has no one type
     * for that.
     */
    private static RuntimeException ours(Part part, RuntimeException failure) {
        return failure instanceof InvalidInputException ? failure : part.damaged();
    }

    @Override
    public List<String> notes() {
        return fields.stream()
                .filter(Field::expands)
                .map(field -> "Expanded " + CellWords.quote(field.name) + " to "
                        + CellWords.count(field.width, "column") + ".")
                .toList();
    }
}
