package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.kernels.Kernels;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A running Σ weight · J Jᵀ over Jacobian rows, or its unbiased estimate from those that a {@link Thinning} picks. */
public final class GramSum implements Serializable {
    private static final long serialVersionUID = 1L;

    private final int size;
    private final Thinning thinning;
    private final double[] matrix;

    /** Picked rows wait until they fill a chunk, since a product over few rows is bound by memory. */
    private double[] waiting = new double[0];

    private int waitingRows;

    public GramSum(int size, Thinning thinning) {
        this.size = size;
        this.thinning = thinning;
        matrix = new double[size * size];
    }

    /**
     * Adds a chunk of rows.
     *
     * @param firstRow the number of the first among all rows
     * @param weights not negative; null when all are 1
     * @param importances how much each row's term matters, over the mean; read only under thinning
     */
    public void add(long firstRow, double[] jacobian, int count, double @Nullable [] weights, double[] importances) {
        if (!thinning.thins()) {
            Kernels.get().gram(jacobian, 0, count, size, weights, matrix);
            return;
        }
        for (int i = 0; i < count; i++) {
            double weight = thinning.weight(firstRow + i, importances[i]) * (weights == null ? 1 : weights[i]);
            if (weight != 0) {
                addRow(jacobian, i, weight);
            }
        }
    }

    /** Adds one row, whatever the thinning. */
    public void addRow(double[] rows, int row, double weight) {
        if (waiting.length == 0) {
            waiting = new double[Workspace.ROWS * size];
        }
        double root = Math.sqrt(weight);
        for (int k = 0; k < size; k++) {
            waiting[waitingRows * size + k] = root * rows[row * size + k];
        }
        if (++waitingRows == Workspace.ROWS) {
            flush();
        }
    }

    private void flush() {
        Kernels.get().gram(waiting, 0, waitingRows, size, null, matrix);
        waitingRows = 0;
    }

    public void merge(GramSum later) {
        Kernels.get().axpy(1, later.matrix, 0, matrix, 0, matrix.length);
        for (int row = 0; row < later.waitingRows; row++) {
            addRow(later.waiting, row, 1);
        }
    }

    /** The sum, row-major, with both triangles. Not a copy. */
    public double[] finish() {
        flush();
        waiting = new double[0];
        return Dense.symmetrised(matrix, size);
    }
}
