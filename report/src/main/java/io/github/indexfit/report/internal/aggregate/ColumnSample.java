package io.github.indexfit.report.internal.aggregate;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Pass;
import io.github.indexfit.internal.data.RowHash;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.linalg.RunningMoments;
import io.github.indexfit.internal.model.FittedModel;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/**
 * What partial dependence needs from the rows, in one pass: a seeded sample of them, and the moments of some features
 * over all of them. The sample is a priority sample: it keeps the rows with the least u / weight for a uniform u, and
 * raises each weight to 1 / (the least key left out), which makes weighted sums over it unbiased.
 */
final class ColumnSample implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final int MOST_ROWS = 1000;
    private static final int LEAST_ROWS = 100;
    private static final int MOST_CELLS = 1 << 19;
    private static final long SEED = 1;

    private final int width;
    private final int capacity;
    /** Each entry holds a row's features, its offset and its weight. */
    private final SmallestKeys kept;

    /** Of the chosen features, by their position in a row. Gaps are skipped. */
    final RunningMoments features;

    double weight;

    private ColumnSample(int width) {
        this.width = width;
        capacity = Math.max(LEAST_ROWS, Math.min(MOST_ROWS, MOST_CELLS / Math.max(1, width)));
        kept = new SmallestKeys(capacity + 1);
        features = new RunningMoments(width);
    }

    /** Rows of weight 0, and those that the model cannot score, are left out. */
    static ColumnSample of(FittedModel model, Rows rows, int[] features) {
        return rows.run(new Drawing(model, rows.width(), features));
    }

    /** The sampled rows with their gaps, offsets and raised weights. Their labels are 0. */
    Block block() {
        List<SmallestKeys.Entry> entries = kept.sorted();
        int rows = Math.min(capacity, entries.size());
        double least = rows < entries.size() ? 1 / entries.get(rows).key() : 0;
        double[] x = new double[rows * width];
        double[] offsets = new double[rows];
        double[] weights = new double[rows];
        for (int i = 0; i < rows; i++) {
            double[] values = entries.get(i).values();
            System.arraycopy(values, 0, x, i * width, width);
            offsets[i] = values[width];
            weights[i] = Math.max(least, values[width + 1]);
        }
        return Block.of(0, rows, width, x, new double[rows])
                .withOffsets(offsets)
                .withWeights(weights);
    }

    private record Drawing(FittedModel model, int width, int[] features) implements Pass<ColumnSample> {
        @Override
        public ColumnSample start() {
            return new ColumnSample(width);
        }

        @Override
        public void add(ColumnSample sample, Block block) {
            double[] eta = model.linearPredictor(block);
            for (int i = 0; i < block.rows(); i++) {
                double weight = block.weight(i);
                if (weight == 0 || !Double.isFinite(eta[i])) {
                    continue;
                }
                sample.weight += weight;
                for (int k : features) {
                    sample.features.add(k, block.x()[i * width + k], weight);
                }
                double key = RowHash.uniform(SEED, block.line(i)) / weight;
                if (sample.kept.admits(key)) {
                    double[] values =
                            Arrays.copyOf(Arrays.copyOfRange(block.x(), i * width, (i + 1) * width), width + 2);
                    values[width] = block.offset(i);
                    values[width + 1] = weight;
                    sample.kept.add(new SmallestKeys.Entry(key, block.line(i), values));
                }
            }
        }

        @Override
        public void merge(ColumnSample sample, ColumnSample later) {
            sample.kept.merge(later.kept);
            sample.features.merge(later.features);
            sample.weight += later.weight;
        }
    }
}
