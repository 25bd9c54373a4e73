package io.github.indexfit.internal.phase;

import io.github.indexfit.internal.linalg.Dense;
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
        int width = matrix.length / rowCount;
        double[] factors = columnFactors(matrix, width, parts);
        double usual = Math.sqrt((double) width / parts / rowCount);
        double[] values = new double[matrix.length];
        double[] row = new double[width];
        double[] rows = new double[rowCount];
        for (int i = 0; i < rowCount; i++) {
            for (int j = 0; j < width; j++) {
                row[j] = matrix[i * width + j] * factors[j];
            }
            rows[i] = 1 / Math.max(Math.sqrt(Dense.dot(row, row)), FAINT * usual);
            Kernels.get().axpy(rows[i], row, 0, values, i * width, width);
        }
        double[] columns = new double[width / parts];
        Arrays.setAll(columns, j -> factors[j * parts]);
        return new Balance(values, rows, columns);
    }

    /** One over each column's length, once for each part; 0 for a column of zeros. */
    private static double[] columnFactors(double[] matrix, int width, int parts) {
        // Dividing by the sum of magnitudes first keeps the squares in range.
        double[] sums = new double[width];
        for (int at = 0; at < matrix.length; at += width) {
            for (int j = 0; j < width; j++) {
                sums[j] += Math.abs(matrix[at + j]);
            }
        }
        double[] rough = new double[width];
        Arrays.setAll(rough, j -> 1 / Math.max(sums[j], Double.MIN_NORMAL));
        double[] squares = new double[width];
        for (int at = 0; at < matrix.length; at += width) {
            for (int j = 0; j < width; j++) {
                double entry = matrix[at + j] * rough[j];
                squares[j] += entry * entry;
            }
        }
        double[] lengths = new double[width];
        Arrays.setAll(lengths, j -> Math.sqrt(squares[j]) / rough[j]);
        double[] factors = new double[width];
        Arrays.setAll(factors, j -> {
            double length = Math.hypot(lengths[j], parts == 2 ? lengths[j ^ 1] : 0);
            return length >= Double.MIN_NORMAL ? 1 / length : 0;
        });
        return factors;
    }
}
