package io.github.indexfit.internal.ensemble;

import io.github.indexfit.internal.term.Transform;
import java.util.List;
import java.util.Objects;

/** The numbers' B-splines at every row, and a view of them at the rows of one batch. */
final class SplineBatch {
    /** A row's entries for one scalar: the first of the four functions that are not 0 there, and their values. */
    static final int ENTRIES = 5;

    final List<Inputs.Scalar> scalars;

    /** For each scalar that bends, the mean of each function over all the rows. */
    final double[][] means;

    /** The entries of the batch's rows, row after row. */
    final float[] entries;

    /** The length of a row's entries. */
    final int stride;

    private final float[][] rows;

    /** Needs each scalar's values on all the rows. */
    SplineBatch(List<Inputs.Scalar> scalars, double[][] values, int count, int batch) {
        this.scalars = scalars;
        stride = ENTRIES * values.length;
        entries = new float[batch * stride];
        rows = new float[count][stride];
        means = new double[values.length][0];
        for (int k = 0; k < values.length; k++) {
            if (scalars.get(k).bends()) {
                tabulate(k, values[k]);
            }
        }
    }

    private void tabulate(int k, double[] values) {
        Transform transform = transform(k);
        double[] functions = new double[ENTRIES - 1];
        means[k] = new double[transform.size()];
        for (int i = 0; i < values.length; i++) {
            int first = transform.nonZeros(values[i], functions, 0);
            rows[i][ENTRIES * k] = first;
            for (int f = 0; f < functions.length; f++) {
                rows[i][ENTRIES * k + 1 + f] = (float) functions[f];
                means[k][first + f] += functions[f] / values.length;
            }
        }
    }

    Transform transform(int k) {
        return Objects.requireNonNull(scalars.get(k).transform());
    }

    void select(int[] batch) {
        for (int i = 0; i < batch.length; i++) {
            System.arraycopy(rows[batch[i]], 0, entries, i * stride, stride);
        }
    }
}
