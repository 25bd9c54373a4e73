package io.github.indexfit.io.internal.text;

import io.github.indexfit.io.internal.cells.CellSource;
import io.github.indexfit.io.internal.cells.Cells;
import io.github.indexfit.io.internal.cells.ColumnType;
import io.github.indexfit.io.internal.cells.Decimal;
import io.github.indexfit.io.internal.cells.FormatHints;
import io.github.indexfit.io.internal.cells.Header;
import io.github.indexfit.io.internal.cells.Limits;
import io.github.indexfit.io.internal.cells.NumberParser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * A table in LIBSVM's format: on each line a label, and then index:value for each feature that is not 0. Feature k is
 * the column xk whether the file counts from 0 or from 1, so that any two files of one writer agree. The label is y.
 */
public final class LibsvmSource implements CellSource {

    private final TextFile file;
    private final Header header;

    private int lowest = 1;
    private int highest;
    private boolean queries;

    /** The first line with a feature that the columns do not reach, or 0. */
    private long firstBeyond;

    /** A saved model's names give the columns. Without them, a first reading finds the highest index. */
    public LibsvmSource(TextFile file, FormatHints hints) throws IOException {
        this.file = file;
        for (String name : hints.expected()) {
            int index = name.startsWith("x") ? LibsvmLines.index(name.substring(1)) : -1;
            cover(index < 0 ? hints.expected().size() : index);
        }
        if (hints.expected().isEmpty()) {
            for (LibsvmLines line = new LibsvmLines(file); line.next(); ) {
                queries |= !line.query.isEmpty();
                for (int k = 0; k < line.size; k++) {
                    cover(line.indices[k]);
                }
            }
        } else {
            queries = true;
        }
        List<String> names = new ArrayList<>();
        for (int index = lowest; index <= highest; index++) {
            names.add("x" + index);
        }
        names.add("y");
        List<ColumnType> types = new ArrayList<>(Collections.nCopies(names.size(), ColumnType.UNDECLARED));
        if (queries) {
            names.add(LibsvmLines.QUERY);
            types.add(ColumnType.UNDECLARED.from(ColumnType.Origin.INDEX));
        }
        header = new Header(file.name(), "line", false, names, Collections.nCopies(names.size(), Decimal.POINT), types);
    }

    private void cover(int index) {
        Limits.checkColumns(file.name(), index);
        lowest = Math.min(lowest, index);
        highest = Math.max(highest, index);
    }

    @Override
    public Header header() {
        return header;
    }

    @Override
    public void scan(boolean[] wanted, Cells.Visitor visitor) throws IOException {
        LibsvmLines line = new LibsvmLines(file);
        Row row = new Row(line);
        boolean more = true;
        while (more && line.next()) {
            row.load();
            more = visitor.visit(row);
        }
    }

    @Override
    public List<String> notes() {
        String columns = "x" + lowest + " to x" + highest;
        return firstBeyond == 0
                ? List.of("Detected LIBSVM, so the label is y and the features are " + columns + ".")
                : List.of("Left out features beyond the model's " + columns + ", from line " + firstBeyond + ".");
    }

    /** The current line as cells. Only those that it lists are touched, so a row's cost does not grow with the width. */
    private final class Row implements Cells {
        private final LibsvmLines line;
        private final int label = highest - lowest + 1;
        private final double[] numbers = new double[header.columns()];
        private int[] listed = new int[0];

        Row(LibsvmLines line) {
            this.line = line;
        }

        void load() {
            for (int column : listed) {
                numbers[column] = 0;
            }
            int[] columns = new int[line.size + numbers.length - label];
            int count = 0;
            for (int k = 0; k < line.size; k++) {
                if (line.indices[k] >= lowest && line.indices[k] <= highest) {
                    columns[count] = line.indices[k] - lowest;
                    numbers[columns[count++]] = line.values[k];
                } else if (firstBeyond == 0) {
                    firstBeyond = line.number;
                }
            }
            for (int column = label; column < numbers.length; column++) {
                columns[count++] = column;
                numbers[column] = column == label ? line.label : Double.NaN;
            }
            listed = Arrays.copyOf(columns, count);
        }

        @Override
        public int rows() {
            return 1;
        }

        @Override
        public double[] numbers() {
            return numbers;
        }

        @Override
        public int[] listed(int row) {
            return listed;
        }

        @Override
        public String text(int row, int column) {
            return column > label ? line.query : NumberParser.text(numbers[column]);
        }

        @Override
        public long line(int row) {
            return line.number;
        }
    }
}
