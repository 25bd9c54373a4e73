package io.github.indexfit.report.internal.aggregate;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Pass;
import io.github.indexfit.internal.data.RowBuffer;
import io.github.indexfit.internal.data.RowHash;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.feature.FeatureMoments;
import io.github.indexfit.internal.linalg.RunningMoments;
import io.github.indexfit.internal.model.FittedModel;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/**
 * What partial dependence needs from the rows, in one pass: a seeded sample of them, and the moments of the features
 * over all of them. The sample is a priority sample: it keeps the rows with the least u / weight for a uniform u, and
 * raises each weight to 1 / (the least key left out), which makes weighted sums over it unbiased.
 */
final class ColumnSample implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final int MOST_ROWS = 1000;
    private static final int LEAST_ROWS = 100;
    private static final int MOST_CELLS = 1 << 19;
    /** The most operations for one point of a curve. */
    private static final double MOST_COST = 5e6;

    private static final long SEED = 1;

    private final int capacity;
    /** Each entry holds a row's offset, its weight and its label, and then each stored value after its feature. */
    private final SmallestKeys kept;

    /** Gaps are skipped. */
    private final FeatureMoments moments;

    private boolean sparse;

    double weight;

    private ColumnSample(int width, double cost) {

        capacity = Math.max(
                LEAST_ROWS, (int) Math.min(Math.min(MOST_ROWS, MOST_COST / cost), MOST_CELLS / Math.max(1.0, width)));
        kept = new SmallestKeys(capacity + 1);
        moments = new FeatureMoments(width);
    }

    RunningMoments features() {
        return moments.finish();
    }

    /** Rows of weight 0, and those that the model cannot score, are left out. */
    static ColumnSample of(FittedModel model, Rows rows) {
        return rows.run(new Drawing(model, rows.width()));
    }

    /** The sampled rows with their gaps, labels, offsets and raised weights. */
    Block block(Schema schema) {
        List<SmallestKeys.Entry> entries = kept.sorted();
        int rows = Math.min(capacity, entries.size());
        double least = rows < entries.size() ? 1 / entries.get(rows).key() : 0;
        RowBuffer x = RowBuffer.of(schema, sparse, rows, 0);
        double[] offsets = new double[rows];
        double[] weights = new double[rows];
        double[] labels = new double[rows];
        for (int i = 0; i < rows; i++) {
            double[] values = entries.get(i).values();
            for (int at = 3; at < values.length; at += 2) {
                x.put((int) values[at], values[at + 1]);
            }
            x.endRow();
            offsets[i] = values[0];
            labels[i] = values[2];
            weights[i] = Math.max(least, values[1]);
        }
        return x.fill(Block.of(0, rows, 0, new double[0], labels))
                .withOffsets(offsets)
                .withWeights(weights);
    }

    private record Drawing(FittedModel model, int width) implements Pass<ColumnSample> {
        @Override
        public ColumnSample start() {
            return new ColumnSample(width, model.predictor().cost());
        }

        @Override
        public void add(ColumnSample sample, Block block) {
            double[] eta = model.linearPredictor(block);
            double[] weights = new double[block.rows()];
            Arrays.setAll(weights, i -> Double.isFinite(eta[i]) ? block.weight(i) : 0);
            sample.moments.add(block, weights);
            for (int i = 0; i < block.rows(); i++) {
                double weight = weights[i];
                if (weight == 0) {
                    continue;
                }
                sample.weight += weight;

                sample.sparse |= block.isSparse();
                double key = RowHash.uniform(SEED, block.line(i)) / weight;
                if (sample.kept.admits(key)) {
                    double[] values = new double[3 + 2 * (block.start(i + 1) - block.start(i))];
                    values[0] = block.offset(i);
                    values[1] = weight;
                    values[2] = block.y()[i];
                    for (int at = block.start(i), to = 3; to < values.length; at++) {
                        values[to++] = block.feature(i, at);
                        values[to++] = block.values()[at];
                    }
                    sample.kept.add(new SmallestKeys.Entry(key, block.line(i), values));
                }
            }
        }

        @Override
        public void merge(ColumnSample sample, ColumnSample later) {
            sample.kept.merge(later.kept);
            sample.moments.merge(later.moments);
            sample.sparse |= later.sparse;
            sample.weight += later.weight;
        }
    }
}
