package io.github.indexfit.internal.feature;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.SparsePattern;
import io.github.indexfit.internal.linalg.RunningMoments;
import java.io.Serializable;
import java.util.Objects;

/** The {@link RunningMoments} of rows in the file's units. A sparse row adds its stored values, and its zeros are counted at the end. */
public final class FeatureMoments implements Serializable {
    private static final long serialVersionUID = 1L;

    private final int width;
    private final RunningMoments stored;

    /**
     * Over sparse rows, the number and the weight of those in which a feature is not 0, less the same for the feature
     * before it. So a gap in a category takes two steps. Empty until such a row comes.
     */
    private long[] rowSteps = new long[0];

    private double[] weightSteps = new double[0];
    private long sparseRows;
    private double sparseWeight;

    public FeatureMoments(int width) {
        this.width = width;
        stored = new RunningMoments(width);
    }

    /** Adds a block's rows under other weights, of which only the positive ones count. */
    public void add(Block rows, double[] rowWeights) {
        Block block = rows.withWeights(rowWeights).present();
        double[] weights = Objects.requireNonNull(block.weights());
        SparsePattern pattern = block.pattern();
        if (pattern == null) {
            stored.addRows(block.x(), block.rows(), weights);
            return;
        }
        for (int i = 0; i < block.rows(); i++) {
            add(block, pattern, i, weights[i]);
        }
    }

    private void add(Block block, SparsePattern pattern, int i, double weight) {
        double[] values = block.values();
        reserve();
        sparseRows++;
        sparseWeight += weight;
        for (int at = block.start(i); at < block.start(i + 1); at++) {
            int k = pattern.features()[at];
            int end = Double.isNaN(values[at]) ? pattern.gapEnd(k) : k + 1;
            stored.add(k, values[at], weight);
            rowSteps[k]++;
            rowSteps[end]--;
            weightSteps[k] += weight;
            weightSteps[end] -= weight;
        }
    }

    private void reserve() {
        if (rowSteps.length == 0) {
            rowSteps = new long[width + 1];
            weightSteps = new double[width + 1];
        }
    }

    public void merge(FeatureMoments later) {
        stored.merge(later.stored);
        sparseRows += later.sparseRows;
        sparseWeight += later.sparseWeight;
        for (int k = 0; k < later.rowSteps.length; k++) {
            reserve();
            rowSteps[k] += later.rowSteps[k];
            weightSteps[k] += later.weightSteps[k];
        }
    }

    /** The moments, with the zeros so far. Not a copy. */
    public RunningMoments finish() {
        long rows = 0;
        double weight = 0;
        for (int k = 0; k + 1 < rowSteps.length; k++) {
            rows += rowSteps[k];
            weight += weightSteps[k];
            stored.add(k, 0, rows < sparseRows ? sparseWeight - weight : 0);
        }
        rowSteps = new long[0];
        weightSteps = new double[0];
        sparseRows = 0;
        sparseWeight = 0;
        return stored;
    }
}
