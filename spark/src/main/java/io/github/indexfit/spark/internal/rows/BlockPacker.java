package io.github.indexfit.spark.internal.rows;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Counts;
import io.github.indexfit.internal.data.FeatureRow;
import io.github.indexfit.internal.data.RowBuffer;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.feature.FeatureColumns;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** Checks a partition's rows and packs them into blocks, one block at a time. It stops at the first fault. */
final class BlockPacker implements Iterator<CachedBlock> {
    private final Iterator<Row> rows;
    private final PackingOptions packing;
    private final Schema schema;
    /** For each feature, the column that it comes from. */
    private final FeatureColumns origins;

    private final PartitionSummary summary = new PartitionSummary();
    private @Nullable RowBuffer x;
    private boolean finished;

    BlockPacker(Iterator<Row> rows, PackingOptions packing) {
        this.rows = rows;
        this.packing = packing;
        this.schema = packing.schema();
        origins = new FeatureColumns(schema);
    }

    @Override
    public boolean hasNext() {
        return !finished;
    }

    @Override
    public CachedBlock next() {
        if (finished) {
            throw new NoSuchElementException();
        }
        Block block = null;
        int filled = 0;
        while (summary.fault == null && (x == null || !x.isFull()) && rows.hasNext()) {
            Row row = rows.next();
            try {
                NumericRow example = packing.decoder().decode(row);
                FeatureRow features = example.features();
                if (admits(example) && features != null) {
                    block = block == null ? allocate(features.width()) : block;
                    x = x == null ? RowBuffer.forTable(schema, features.width()) : x;
                    x.add(features);
                    put(example, block, filled++);
                }
                summary.seen++;
            } catch (InvalidInputException fault) {
                summary.fault = fault.getMessage();
            }
        }
        finished = summary.fault != null || !rows.hasNext();
        Block all = block == null ? Block.of(summary.kept, 0, 0, new double[0], new double[0]) : block;
        long[] positions = summary.seen == summary.kept ? null : all.lines();
        Block packed = new Block(
                all.firstRow(),
                filled,
                all.width(),
                all.x(),
                all.y(),
                all.weights(),
                all.offsets(),
                all.groups(),
                positions,
                all.counts(),
                null,
                all.otherLabels());
        if (x != null && filled > 0) {
            packed = x.fill(packed);
            x.clear(true);
        }
        return new CachedBlock(packed, finished ? summary : null);
    }

    /** Room for all but the features. */
    private Block allocate(int width) {
        int capacity = RowBuffer.mostRows(width);
        return new Block(
                summary.kept,
                capacity,
                width,
                new double[0],
                new double[capacity],
                schema.weighsRows() ? new double[capacity] : null,
                schema.offset() == null ? null : new double[capacity],
                schema.group() == null ? null : new long[capacity],
                new long[capacity],
                schema.counts() == null ? null : new double[capacity],
                null,
                new double[schema.otherTargets().size()][capacity]);
    }

    private void put(NumericRow example, Block block, int i) {
        if (summary.width < 0) {
            summary.width = block.width();
            summary.firstKept = summary.seen;
        }

        block.y()[i] = example.label();
        for (int k = 0; k < block.otherLabels().length; k++) {
            block.otherLabels()[k][i] = example.otherLabels()[k];
        }
        if (block.weights() != null) {
            block.weights()[i] = example.weight() * example.count();
        }
        if (block.counts() != null) {
            block.counts()[i] = example.count();
        }
        if (block.offsets() != null) {
            block.offsets()[i] = example.offset();
        }
        if (block.groups() != null) {
            block.groups()[i] = Objects.requireNonNull(example.group());
        }
        Objects.requireNonNull(block.lines())[i] = summary.seen;
        summary.kept++;
    }

    private boolean admits(NumericRow example) {
        if (example.weight() == 0 || example.count() == 0) {
            summary.absent++;
            return false;
        }
        String gap = firstGap(example);
        if (gap == null) {
            return true;
        }
        if (packing.missing().equals("refuse")) {
            throw new InvalidInputException(gap + " is null or NaN. Fill it in, or set the option missing to drop, "
                    + "or to impute for a gap in a feature.");
        }
        summary.dropped.merge(gap, 1L, Long::sum);
        summary.fillable += example.features() != null && gapBesideFeatures(example, null) == null ? 1 : 0;
        return false;
    }

    /**
     * Names the first gap that imputation cannot fill, if any. A value that is invalid under every rule for gaps
     * throws.
     */
    private @Nullable String firstGap(NumericRow example) {
        if (example.weight() < 0) {
            throw new InvalidInputException("the weight \"" + schema.weights() + "\" is " + example.weight()
                    + ", but a weight cannot be negative. Use 0 to skip a row.");
        }
        if (!Double.isNaN(example.count()) && !Counts.isCount(example.count())) {
            throw new InvalidInputException(
                    "the count \"" + schema.counts() + "\" is " + example.count() + ", but " + Counts.RULE);
        }
        FeatureRow features = example.features();
        return gapBesideFeatures(example, features == null ? "the vector of features" : gapIn(features));
    }

    private @Nullable String gapBesideFeatures(NumericRow example, @Nullable String earlier) {
        String gap = gap(example.label(), schema.target().name(), earlier);
        gap = gap(
                example.weight(),
                schema.trials() == null ? schema.weights() : schema.trials().column(),
                gap);
        for (int k = 0; k < example.otherLabels().length; k++) {
            gap = gap(example.otherLabels()[k], schema.otherTargets().get(k).name(), gap);
        }
        gap = gap(example.count(), schema.counts(), gap);
        gap = gap(example.offset(), schema.offset(), gap);
        return gap(example.group() == null && schema.group() != null ? Double.NaN : 0, schema.group(), gap);
    }

    private @Nullable String gapIn(FeatureRow features) {
        if (summary.width >= 0 && features.width() != summary.width) {
            throw new InvalidInputException(PartitionSummary.unequalLengths(features.width(), summary.width));
        }
        String gap = null;
        for (int at = 0; at < features.count(); at++) {
            if (!Double.isFinite(features.values()[at])) {
                int k = features.feature(at);
                gap = gap(
                        features.values()[at],
                        k < origins.width()
                                ? schema.columns().get(origins.columnOf(k)).name()
                                : "x" + (k + 1),
                        gap);
            }
        }
        return gap == null || packing.missing().equals("impute") ? null : gap;
    }

    private static @Nullable String gap(double value, @Nullable String column, @Nullable String earlier) {
        if (Double.isInfinite(value)) {
            throw new InvalidInputException("\"" + column + "\" is infinite. Give a finite number, or remove the row.");
        }
        return earlier == null && Double.isNaN(value) ? "\"" + column + "\"" : earlier;
    }
}
