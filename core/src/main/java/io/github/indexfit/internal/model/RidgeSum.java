package io.github.indexfit.internal.model;

import io.github.indexfit.kernels.Kernels;
import java.io.Serializable;
import java.util.List;

/** The linear predictor η(x) = intercept + Σ g_j(w_j·x), before any offset and the family's function. */
public record RidgeSum(double intercept, List<Ridge> terms) implements Serializable {

    /** Overwrites z with one term's index on {@code count} rows of x, from row {@code from}. */
    public static void index(Ridge term, double[] x, int from, int count, int width, double[] z) {
        int[] support = term.support();
        double[] weights = term.weights();
        if (support.length == width) {
            Kernels.get().project(x, from, count, width, weights, z);
            return;
        }
        for (int i = 0; i < count; i++) {
            int row = (from + i) * width;
            double sum = 0;
            for (int k = 0; k < support.length; k++) {
                sum += weights[k] * x[row + support[k]];
            }
            z[i] = sum;
        }
    }

    /** Overwrites {@code eta} with η on the first {@code rows} rows of x. */
    public void evaluate(double[] x, int rows, int width, double[] eta) {
        int chunk = Math.min(rows, 256);
        double[] z = new double[chunk];
        double[] value = new double[chunk];
        double[] slope = new double[chunk];
        java.util.Arrays.fill(eta, 0, rows, intercept);
        for (int from = 0; from < rows; from += chunk) {
            int count = Math.min(chunk, rows - from);
            for (Ridge term : terms) {
                index(term, x, from, count, width, z);
                term.curve().evaluate(z, count, value, slope);
                for (int i = 0; i < count; i++) {
                    eta[from + i] += value[i];
                }
            }
        }
    }
}
