package io.github.indexfit.internal.lag;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.BlockStore;
import io.github.indexfit.internal.data.Cancellation;
import io.github.indexfit.internal.data.FeatureRow;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.data.Table;
import io.github.indexfit.internal.data.TableBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Copies a labelled series into a table with lags. Rows that too few came before are left out. */
public final class LaggedTable {
    private LaggedTable() {}

    /**
     * The series is left open. It ends where its group changes and where a row is absent: one of weight 0, or one that the reader
     * dropped, which shows as a jump in the rows' lines.
     */
    public static Table of(Table series, Lags lags) {
        BlockStore store = series.store();
        Schema schema = series.schema().withColumns(lags.lagged().columns());
        Lags.Window window = lags.window();
        long step = usualStep(store.block(0));
        double[] otherLabels = new double[schema.otherTargets().size()];
        long previous = 0;
        long kept = 0;
        try (TableBuilder builder = new TableBuilder(schema)) {
            for (int b = 0; b < store.blockCount(); b++) {
                Cancellation.check();
                Block block = store.block(b);
                for (int i = 0; i < block.rows(); i++) {
                    if (block.weight(i) == 0) {
                        continue;
                    }
                    if (block.line(i) > previous + step) {
                        window.clear();
                    }
                    previous = block.line(i);
                    if (window.add(block, i)) {
                        for (int k = 0; k < otherLabels.length; k++) {
                            otherLabels[k] = block.otherLabels()[k][i];
                        }
                        builder.setOtherLabels(otherLabels);
                        builder.add(
                                FeatureRow.whole(window.features()),
                                block.y()[i],
                                block.weight(i) / block.count(i),
                                block.count(i),
                                block.offset(i),
                                block.unit(i),
                                block.line(i));
                        kept++;
                    }
                }
            }
            return new Table(schema, builder.build(), notes(series, lags.depth(), kept), series.imputes());
        }
    }

    /** The least step between two rows' lines, which is 2 in a file with a blank line after each. */
    private static long usualStep(Block block) {
        return IntStream.range(1, block.rows())
                .mapToLong(i -> block.line(i) - block.line(i - 1))
                .filter(step -> step > 0)
                .min()
                .orElse(1);
    }

    private static List<String> notes(Table series, int depth, long kept) {
        long rows = series.store().rowCount();
        if (kept == 0) {
            throw new InvalidInputException("--lags: none of the " + rows + " rows has " + depth
                    + " before it in an unbroken series. Give fewer lags"
                    + (series.schema().group() == null
                            ? "."
                            : ", or sort the rows so that each group's are together."));
        }
        List<String> notes = new ArrayList<>(series.notes());
        if (kept < rows) {
            notes.add("Left out " + (rows - kept) + " of " + rows
                    + " rows, since their lags reach back beyond the start of a series.");
        }
        return List.copyOf(notes);
    }
}
