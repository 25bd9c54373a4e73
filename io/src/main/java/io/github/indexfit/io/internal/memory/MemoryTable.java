package io.github.indexfit.io.internal.memory;

import io.github.indexfit.io.internal.cells.CellSource;
import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.cells.Cells;
import io.github.indexfit.io.internal.cells.ColumnType;
import io.github.indexfit.io.internal.cells.Decimal;
import io.github.indexfit.io.internal.cells.Header;
import io.github.indexfit.io.internal.cells.HeaderDetector;
import io.github.indexfit.io.internal.cells.Limits;
import io.github.indexfit.io.internal.cells.NumberParser;
import io.github.indexfit.io.internal.json.JsonMembers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * A table that arrives in binary, as docs/engine.md describes: a matrix of doubles by rows, and optionally compressed
 * sparse rows for its leading columns. A column with levels holds their positions. NaN is a gap.
 */
public final class MemoryTable implements CellSource {
    /** Slabs of 1 MB go straight to the old generation under the launcher's flags. */
    private static final int SLAB_CELLS = 1 << 17;

    private final String name;
    private final List<String> names;
    private final List<ColumnType> types;
    private final int sparseColumns;
    private final int width;
    private final int rowCount;
    private final int slabRows;
    private final List<CompletableFuture<Slab>> slabs = new ArrayList<>();
    private final CompletableFuture<Compressed> compressed = new CompletableFuture<>();

    private record Compressed(int[] starts, int[] columns, double[] values) {}

    /** A table whose rows are still to come. */
    public MemoryTable(JsonMembers layout) {
        name = layout.string("name");
        names = layout.strings("names").stream().map(CellWords::clean).toList();
        ColumnType numbers = ColumnType.UNDECLARED.from(ColumnType.Origin.CHOSEN);
        types = new ArrayList<>(Collections.nCopies(names.size(), numbers));
        for (JsonMembers column : layout.objects("coded")) {
            List<String> levels =
                    column.strings("levels").stream().map(CellWords::clean).toList();
            types.set(
                    column.smallCount("position"),
                    column.truth("factor")
                            ? new ColumnType(ColumnType.Values.CATEGORY, ColumnType.Origin.CHOSEN, null, levels)
                            : new ColumnType(ColumnType.Values.TEXT, ColumnType.Origin.DATA, null, levels));
        }
        sparseColumns = layout.has("sparseColumns") ? layout.smallCount("sparseColumns") : 0;
        width = names.size() - sparseColumns;
        rowCount = layout.smallCount("rows");
        slabRows = Math.max(1, SLAB_CELLS / Math.max(1, width));
        for (long first = 0; first < rowCount; first += slabRows) {
            slabs.add(new CompletableFuture<>());
        }
    }

    /** Takes all of the table's bytes, while another thread may scan the rows that have come. */
    public void receive(BinaryInput input) throws IOException {
        for (int k = 0; k < slabs.size(); k++) {
            int count = Math.min(slabRows, rowCount - k * slabRows);
            slabs.get(k).complete(new Slab(k * slabRows, count, input.doubles(count * width)));
        }
        if (sparseColumns > 0) {
            int[] starts = input.integers(rowCount + 1);
            compressed.complete(
                    new Compressed(starts, input.integers(starts[rowCount]), input.doubles(starts[rowCount])));
        }
    }

    @Override
    public Header header() {
        Limits.checkColumns(name, names.size());
        Header header = new Header(
                name,
                "row",
                false,
                HeaderDetector.names(name, names, names.size()),
                Collections.nCopies(names.size(), Decimal.POINT),
                types);
        for (int column = 0; column < names.size(); column++) {
            if (types.get(column).isFactor()) {
                checkLevels(header, column);
            }
        }
        return header;
    }

    /** Cells lose their outer spaces, and an empty one is a gap, so levels must differ in more than that. */
    private void checkLevels(Header header, int column) {
        Set<String> seen = new HashSet<>(List.of(""));
        for (String level : types.get(column).levels()) {
            if (!seen.add(level)) {
                throw header.error("the column " + CellWords.quote(header.name(column))
                        + (level.isEmpty()
                                ? " has a blank level. Name it, or make it a gap."
                                : " has two levels that both read as " + CellWords.quote(level)
                                        + ". Merge them, or rename one."));
            }
        }
    }

    @Override
    public int mostRows() {
        return Math.max(1, rowCount);
    }

    @Override
    public void scan(boolean[] wanted, Cells.Visitor visitor) {
        SparseRow sparse = sparseColumns == 0 ? null : new SparseRow();
        for (CompletableFuture<Slab> coming : slabs) {
            Slab slab = coming.join();
            if (!(sparse == null ? visitor.visit(slab) : sparse.visitEach(slab, visitor))) {
                return;
            }
        }
    }

    /** Consecutive rows of the dense columns. */
    private final class Slab implements Cells {
        private final int first;
        private final int rows;
        private final double[] numbers;

        /** For a column with levels, each row's position among them, or −1. */
        private final int[][] codes = new int[width][];

        Slab(int first, int rows, double[] numbers) {
            this.first = first;
            this.rows = rows;
            this.numbers = numbers;
            for (int column = 0; column < width; column++) {
                if (!levels(column).isEmpty()) {
                    codes[column] = takeCodes(column);
                }
            }
        }

        private int[] takeCodes(int column) {
            int[] taken = new int[rows];
            for (int row = 0; row < rows; row++) {
                double code = numbers[row * width + column];
                taken[row] = Double.isNaN(code) ? -1 : (int) code;
                numbers[row * width + column] = Double.NaN;
            }
            return taken;
        }

        private List<String> levels(int column) {
            return types.get(sparseColumns + column).levels();
        }

        @Override
        public int rows() {
            return rows;
        }

        @Override
        public double[] numbers() {
            return numbers;
        }

        @Override
        public String text(int row, int column) {
            return codes[column] == null || codes[column][row] < 0
                    ? NumberParser.text(numbers[row * width + column])
                    : levels(column).get(codes[column][row]);
        }

        @Override
        public long line(int row) {
            return first + row + 1L;
        }
    }

    /** One row at a time, whose cost does not grow with the number of sparse columns. */
    private final class SparseRow implements Cells {
        private final double[] numbers = new double[names.size()];
        private final Compressed stored = compressed.join();
        private int[] listed = {};
        private Slab slab = new Slab(0, 0, new double[0]);
        private int at;

        boolean visitEach(Slab rows, Cells.Visitor visitor) {
            slab = rows;
            for (at = 0; at < slab.rows; at++) {
                load(stored.starts()[slab.first + at], stored.starts()[slab.first + at + 1]);
                if (!visitor.visit(this)) {
                    return false;
                }
            }
            return true;
        }

        private void load(int from, int to) {
            for (int column : listed) {
                numbers[column] = 0;
            }
            listed = new int[to - from + width];
            for (int k = from; k < to; k++) {
                listed[k - from] = stored.columns()[k];
                numbers[stored.columns()[k]] = stored.values()[k];
            }
            for (int column = 0; column < width; column++) {
                listed[to - from + column] = sparseColumns + column;
            }
            System.arraycopy(slab.numbers, at * width, numbers, sparseColumns, width);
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
            return column < sparseColumns ? NumberParser.text(numbers[column]) : slab.text(at, column - sparseColumns);
        }

        @Override
        public long line(int row) {
            return slab.line(at);
        }
    }
}
