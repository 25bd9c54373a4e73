package io.github.indexfit.internal.phase;

import io.github.indexfit.internal.propagation.Interleaved;
import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;

/**
 * A matrix with its columns and rows scaled to like lengths, as one shared variance supposes: diag(rows) A
 * diag(columns).
 */
record Balance(double[] values, double[] rows, double[] columns) {
    /** A row shorter than this share of the usual length is not stretched in full, since its noise would be too. */
    private static final double FAINT = 0.25;

    static Balance of(double[] matrix, int rowCount, int parts) {
        int columnCount = matrix.length / parts / rowCount;
        // Dividing by the largest entry first keeps the squares in range.
        double[] columns = new double[columnCount];
        for (int at = 0; at < matrix.length; ) {
            for (int j = 0; j < columnCount * parts; j++) {
                double size = Math.abs(matrix[at++]);
                if (size > columns[j >> (parts - 1)]) {
                    columns[j >> (parts - 1)] = size;
                }
            }
        }
        Arrays.setAll(columns, j -> columns[j] >= Double.MIN_NORMAL ? 1 / columns[j] : 0);
        double[] values = Interleaved.scale(matrix.clone(), columns, parts);

        double[] factors = new double[columnCount];
        for (int i = 0; i < rowCount; i++) {
            for (int j = 0; j < columnCount; j++) {
                factors[j] += Interleaved.square(values, i * columnCount + j, parts);
            }
        }
        Arrays.setAll(factors, j -> factors[j] > 0 ? 1 / Math.sqrt(factors[j]) : 0);
        Arrays.setAll(columns, j -> columns[j] * factors[j]);
        Interleaved.scale(values, factors, parts);

        int width = columnCount * parts;
        double usual = Math.sqrt((double) columnCount / rowCount);
        double[] rows = new double[rowCount];
        for (int i = 0; i < rowCount; i++) {
            double length = Math.sqrt(Kernels.get().dot(values, i * width, values, i * width, width));
            rows[i] = 1 / Math.max(length, FAINT * usual);
            for (int at = i * width; at < (i + 1) * width; at++) {
                values[at] *= rows[i];
            }
        }
        return new Balance(values, rows, columns);
    }
}
