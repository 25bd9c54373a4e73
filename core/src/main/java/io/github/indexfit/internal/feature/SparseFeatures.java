package io.github.indexfit.internal.feature;

import io.github.indexfit.internal.data.SparsePattern;
import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;

/** Features as compressed rows less a shift. A product takes one step for each stored value, and one vector operation for the shift. */
record SparseFeatures(double[] values, SparsePattern pattern, int width) implements Features {
    @Override
    public void project(int[] support, double[] weights, int from, int count, double[] z) {
        if (support.length == width) {
            projectAll(weights, from, count, z);
            return;
        }
        SupportPositions positions = SupportPositions.of(support);
        double[] shift = pattern.shift();
        double level = shift.length == 0 ? 0 : -positions.dot(support, weights, shift);
        int[] starts = pattern.starts();
        int[] features = pattern.features();
        for (int i = 0; i < count; i++) {
            double sum = level;
            for (int at = starts[from + i], end = starts[from + i + 1]; at < end; at++) {
                int k = positions.of(features[at]);
                if (k >= 0) {
                    sum += weights[k] * values[at];
                } else if (Double.isNaN(values[at]) && usesCategory(support, features[at])) {
                    sum = Double.NaN;
                }
            }
            z[i] = sum;
        }
    }

    private void projectAll(double[] weights, int from, int count, double[] z) {
        double level = -Kernels.get().dot(weights, 0, pattern.shift(), 0, pattern.shift().length);
        int[] starts = pattern.starts();
        int[] features = pattern.features();
        for (int i = 0, at = starts[from]; i < count; i++) {
            double sum = level;
            for (int end = starts[from + i + 1]; at < end; at++) {
                sum += weights[features[at]] * values[at];
            }
            z[i] = sum;
        }
    }

    @Override
    public void multiply(int rows, double[] matrix, int columns, double[] out) {
        double[] level = new double[columns];
        Kernels.get().accumulate(matrix, 0, pattern.shift().length, columns, pattern.shift(), level);
        for (int i = 0; i < rows; i++) {
            for (int c = 0; c < columns; c++) {
                out[i * columns + c] = -level[c];
            }
            for (int at = pattern.starts()[i]; at < pattern.starts()[i + 1]; at++) {
                Kernels.get().axpy(values[at], matrix, pattern.features()[at] * columns, out, i * columns, columns);
            }
        }
    }

    private boolean usesCategory(int[] support, int first) {
        int next = -Arrays.binarySearch(support, first) - 1;
        return next < support.length && support[next] < pattern.gapEnd(first);
    }

    @Override
    public void addGradient(int from, int count, double[][] factors, double[] out, int at) {
        int[] starts = pattern.starts();
        int[] features = pattern.features();
        for (int c = 0; c < factors.length; c++) {
            int first = at + c * width;
            double total = 0;
            for (int i = 0; i < count; i++) {
                double factor = factors[c][i];
                total += factor;
                for (int e = starts[from + i], end = starts[from + i + 1]; factor != 0 && e < end; e++) {
                    out[first + features[e]] += factor * values[e];
                }
            }
            Kernels.get().axpy(-total, pattern.shift(), 0, out, first, pattern.shift().length);
        }
    }

    /** (v − s)² = v (v − 2s) + s². */
    @Override
    public void addSquares(int from, int count, double[][] factors, double[] out, int at) {
        double[] shift = pattern.shift();
        for (int c = 0; c < factors.length; c++) {
            int first = at + c * width;
            double total = 0;
            for (int i = 0; i < count; i++) {
                double factor = factors[c][i];
                total += factor;
                for (int e = pattern.starts()[from + i]; factor != 0 && e < pattern.starts()[from + i + 1]; e++) {
                    int k = pattern.features()[e];
                    out[first + k] += factor * values[e] * (values[e] - 2 * pattern.shift(k));
                }
            }
            for (int k = 0; k < shift.length; k++) {
                out[first + k] += total * shift[k] * shift[k];
            }
        }
    }

    @Override
    public void jacobian(int[] support, int from, int count, double[] factors, double[] out, int stride, int at) {
        SupportPositions positions = SupportPositions.of(support);
        double[] shift = new double[support.length];
        for (int k = 0; k < shift.length; k++) {
            shift[k] = pattern.shift(support[k]);
        }
        for (int i = 0; i < count; i++) {
            int row = i * stride + at;
            for (int k = 0; k < shift.length; k++) {
                out[row + k] = -factors[i] * shift[k];
            }
            for (int e = pattern.starts()[from + i]; e < pattern.starts()[from + i + 1]; e++) {
                int k = positions.of(pattern.features()[e]);
                if (k >= 0) {
                    out[row + k] += factors[i] * values[e];
                }
            }
        }
    }

    @Override
    public int chunkRows() {
        return Math.max(Features.super.chunkRows(), width / 16);
    }
}
