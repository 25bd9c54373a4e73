package io.github.indexfit.internal.penalty;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.kernels.Kernels;
import java.util.List;

/**
 * One row r = √weight · c of a penalty's sparse root R. The penalty's matrix is S = RᵀR.
 *
 * @param columns the parameters at which c is not 0, increasing
 * @param coefficients the entries of c there
 * @param noise the dispersion of the data near these parameters over that of all rows; it multiplies the precision
 */
public record RootRow(int[] columns, double[] coefficients, double weight, double noise) {

    /** A row whose coefficients belong to consecutive parameters, from {@code at}. */
    public static RootRow consecutive(int at, double weight, double... coefficients) {
        int[] columns = new int[coefficients.length];
        for (int k = 0; k < columns.length; k++) {
            columns[k] = at + k;
        }
        return new RootRow(columns, coefficients, weight, 1);
    }

    public RootRow withNoise(double ratio) {
        return new RootRow(columns, coefficients, weight, ratio);
    }

    public RootRow times(double factor) {
        return new RootRow(columns, coefficients, weight * factor, noise);
    }

    /** (r·θ)². */
    public double square(double[] theta) {
        double sum = dot(theta);
        return weight * sum * sum;
    }

    /** Adds factor · r rᵀθ to a vector. */
    public void addProduct(double factor, double[] theta, double[] out) {
        double sum = dot(theta);
        for (int k = 0; k < columns.length; k++) {
            out[columns[k]] += factor * weight * sum * coefficients[k];
        }
    }

    /** Adds factor · r rᵀ to a row-major matrix of this order. */
    public void addTo(double factor, double[] matrix, int size) {
        for (int a = 0; a < columns.length; a++) {
            for (int b = 0; b < columns.length; b++) {
                matrix[columns[a] * size + columns[b]] += factor * weight * coefficients[a] * coefficients[b];
            }
        }
    }

    /** Adds Σ r rᵀ to a row-major matrix of this order, for rows that fill most of their span. */
    public static void addAll(List<RootRow> rows, double[] matrix, int size) {
        int from = rows.stream().mapToInt(row -> row.columns[0]).min().orElse(0);
        int span = rows.stream()
                        .mapToInt(row -> row.columns[row.columns.length - 1] + 1)
                        .max()
                        .orElse(0)
                - from;
        if (span == 0) {
            return;
        }
        double[] root = new double[rows.size() * span];
        for (int r = 0; r < rows.size(); r++) {
            RootRow row = rows.get(r);
            for (int k = 0; k < row.columns.length; k++) {
                root[r * span + row.columns[k] - from] = row.coefficients[k];
            }
        }
        double[] sum = new double[span * span];
        Kernels.get()
                .gram(
                        root,
                        0,
                        rows.size(),
                        span,
                        rows.stream().mapToDouble(RootRow::weight).toArray(),
                        sum);
        Dense.symmetrised(sum, span);
        for (int a = 0; a < span; a++) {
            Kernels.get().axpy(1, sum, a * span, matrix, (from + a) * size + from, span);
        }
    }

    /** Adds factor · r to a vector. */
    public void addRow(double factor, double[] out) {
        for (int k = 0; k < columns.length; k++) {
            out[columns[k]] += factor * Math.sqrt(weight) * coefficients[k];
        }
    }

    /** The entries of a symmetric matrix. */
    @FunctionalInterface
    public interface Entries {
        double get(int a, int b);
    }

    /** rᵀVr. */
    public double variance(Entries covariance) {
        double sum = 0;
        for (int a = 0; a < columns.length; a++) {
            for (int b = a; b < columns.length; b++) {
                double entry = covariance.get(columns[a], columns[b]);
                sum += (a == b ? 1 : 2) * coefficients[a] * coefficients[b] * entry;
            }
        }
        return weight * sum;
    }

    private double dot(double[] theta) {
        double sum = 0;
        for (int k = 0; k < columns.length; k++) {
            sum += coefficients[k] * theta[columns[k]];
        }
        return sum;
    }
}
