package io.github.indexfit.io.internal.table;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.FeatureRow;
import io.github.indexfit.internal.data.RowBuffer;
import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.cells.Cells;
import io.github.indexfit.io.internal.cells.Header;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Hands every row to a consumer in batches, with a flag on those that cannot be scored. */
final class UnlabelledRows implements Cells.Visitor {
    private static final int MOST_COPIED_CHARACTERS = 1 << 22;

    private final boolean imputes;
    private final double @Nullable [] averageRow;
    private final Consumer<Batch> consumer;
    private final RowEncoder encoder;
    private final @Nullable CellReader offset;

    /** Only a series needs these two. */
    private final @Nullable CellReader target;

    private final @Nullable CellReader group;
    private final long[] groups;
    private final int[] copy;
    private final List<String> copiedNames = new ArrayList<>();

    private final RowBuffer x;
    private final double[] y;
    private final double[] offsets;
    private final long[] lines;
    private final boolean[] scorable;
    private final String[][] copied;
    private long firstRow;
    private int rows;
    private long copiedCharacters;
    private long withGaps;
    private long imputed;

    /**
     * Creates the visitor.
     *
     * @param averageRow the features that stand in for an unseen level; null if such a row is not to be scored
     * @param mostRows a bound on the rows of the table
     */
    UnlabelledRows(
            Header header,
            ColumnPositions plan,
            boolean imputes,
            double @Nullable [] averageRow,
            int[] copy,
            int mostRows,
            Consumer<Batch> consumer) {
        this.imputes = imputes;
        this.averageRow = averageRow;
        this.consumer = consumer;
        this.copy = copy;
        encoder = new RowEncoder(header, plan, Tables.SAVED_REMEDY);
        offset = plan.offset() < 0
                ? null
                : CellReader.ofRole(header, plan.offset(), plan.schema().target());
        target = plan.target() < 0
                ? null
                : new CellReader(header, plan.target(), plan.schema().target(), "");
        group = plan.group() < 0
                ? null
                : CellReader.ofRole(header, plan.group(), plan.schema().target());
        for (int column : copy) {
            copiedNames.add(header.name(column));
        }
        int capacity = Math.min(mostRows, RowBuffer.mostRows(encoder.width));
        x = RowBuffer.forTable(plan.schema(), encoder.width, mostRows);
        y = new double[capacity];
        offsets = new double[capacity];
        lines = new long[capacity];
        groups = new long[capacity];
        scorable = new boolean[capacity];
        copied = new String[capacity][copy.length];
    }

    @Override
    public boolean visit(Cells cells) {
        for (int row = 0; row < cells.rows(); row++) {
            add(cells, row);
            if (x.isFull() || copiedCharacters > MOST_COPIED_CHARACTERS) {
                flush();
            }
        }
        return true;
    }

    private void add(Cells cells, int row) {
        encoder.encode(cells, row);
        double known = offset == null ? 0 : offset.read(cells, row);
        boolean gap = Double.isNaN(known) || (encoder.gap >= 0 && !imputes);
        withGaps += gap ? 1 : 0;
        if (encoder.unseen >= 0 && (averageRow == null || !gap)) {
            encoder.countUnseen(cells, row);
            if (averageRow != null) {
                encoder.replaceUnseen(averageRow);
            }
        }
        scorable[rows] = !gap && encoder.unseen < 0;
        imputed += scorable[rows] && encoder.gap >= 0 ? 1 : 0;
        x.add(scorable[rows] ? encoder.row() : FeatureRow.zeros(encoder.width));
        offsets[rows] = scorable[rows] ? known : 0;
        lines[rows] = cells.line(row);
        y[rows] = target == null ? 0 : target.read(cells, row);
        y[rows] = target != null && target.column.kind() == Column.Kind.CATEGORY && y[rows] == CellReader.UNSEEN
                ? Double.NaN
                : y[rows];
        groups[rows] = group == null ? 0 : LabelledRows.hash(group.group(cells, row));
        for (int k = 0; k < copy.length; k++) {
            copied[rows][k] = cells.text(row, copy[k]);
            copiedCharacters += copied[rows][k].length();
        }
        rows++;
    }

    private void flush() {
        Block block = x.fill(new Block(
                firstRow,
                rows,
                0,
                new double[0],
                y,
                null,
                offset == null ? null : offsets,
                group == null ? null : groups,
                lines));
        consumer.accept(new Batch(block, scorable, copiedNames, copied));
        x.clear(false);
        firstRow += rows;
        rows = 0;
        copiedCharacters = 0;
    }

    /** Hands over the last rows, and says which could not be scored. */
    void finish(List<String> notes) {
        List<CellReader> readers = new ArrayList<>(Arrays.asList(encoder.readers));
        List<CellReader> needed = new ArrayList<>(imputes ? List.of() : readers);
        if (offset != null) {
            needed.add(offset);
        }
        for (CellReader reader : readers) {
            reader.finish(firstRow + rows, notes);
        }
        if (rows > 0 || firstRow == 0) {
            flush();
        }
        if (withGaps > 0) {
            notes.add("No prediction for " + CellWords.count(withGaps, "row") + " with gaps: "
                    + RowEncoder.describeGaps(needed) + ".");
        }
        if (imputed > 0) {
            notes.add("Gaps in " + CellWords.count(imputed, "row") + " are imputed: " + RowEncoder.describeGaps(readers)
                    + ".");
        }
        encoder.describeUnseen(averageRow == null ? "No prediction for" : "Took an average level for", notes);
    }
}
