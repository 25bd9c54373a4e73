package io.github.indexfit.internal.feature;

import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;

/**
 * Other features, of which some have new values on a run of rows. Only those rows may be read.
 *
 * @param replaced increasing
 * @param values for each replaced feature, its values from row {@code first} on
 */
public record ReplacedFeatures(Features others, int[] replaced, int first, double[][] values) implements Features {
    @Override
    public int width() {
        return others.width();
    }

    @Override
    public void project(int[] support, double[] weights, int from, int count, double[] z) {
        double[] own = new double[replaced.length];
        double[] rest = Arrays.copyOf(weights, support.length);
        int left = support.length;
        for (int r = 0, k = 0; r < replaced.length; r++) {
            while (k < support.length && support[k] < replaced[r]) {
                k++;
            }
            if (k < support.length && support[k] == replaced[r]) {
                own[r] = weights[k];
                rest[k] = 0;
                left--;
            }
        }
        if (left > 0) {
            others.project(support, rest, from, count, z);
        } else {
            Arrays.fill(z, 0, count, 0);
        }
        for (int r = 0; r < replaced.length; r++) {
            if (own[r] != 0) {
                Kernels.get().axpy(own[r], values[r], from - first, z, 0, count);
            }
        }
    }

    /** Where most features are replaced, their columns are at hand, and one matrix product gives every index. */
    @Override
    public void projectAll(int[] support, double[] weights, int indices, int from, int count, double[] z) {
        if (support.length > 2 * replaced.length) {
            Features.super.projectAll(support, weights, indices, from, count, z);
            return;
        }
        double[] columns = new double[support.length * count];
        for (int k = 0; k < support.length; k++) {
            int r = Arrays.binarySearch(replaced, support[k]);
            System.arraycopy(
                    r >= 0 ? values[r] : others.column(support[k], from, count),
                    r >= 0 ? from - first : 0,
                    columns,
                    k * count,
                    count);
        }
        Kernels.get().multiply(weights, 0, indices, support.length, columns, count, z);
    }

    @Override
    public void addGradient(int from, int count, double[][] factors, double[] out, int at) {
        double[] sums = new double[factors.length * width()];
        others.addGradient(from, count, factors, sums, 0);
        addReplaced(sums, values, from, count, factors, out, at);
    }

    @Override
    public void addSquares(int from, int count, double[][] factors, double[] out, int at) {
        double[] sums = new double[factors.length * width()];
        others.addSquares(from, count, factors, sums, 0);
        double[][] squares = new double[values.length][];
        Arrays.setAll(
                squares,
                r -> Arrays.stream(values[r]).map(value -> value * value).toArray());
        addReplaced(sums, squares, from, count, factors, out, at);
    }

    /** Overwrites the replaced features' sums, and adds all to {@code out}. */
    private void addReplaced(
            double[] sums, double[][] columns, int from, int count, double[][] factors, double[] out, int at) {
        for (int c = 0; c < factors.length; c++) {
            for (int r = 0; r < replaced.length; r++) {
                sums[c * width() + replaced[r]] = Kernels.get().dot(factors[c], 0, columns[r], from - first, count);
            }
        }
        Kernels.get().axpy(1, sums, 0, out, at, sums.length);
    }

    @Override
    public void jacobian(int[] support, int from, int count, double[] factors, double[] out, int stride, int at) {
        others.jacobian(support, from, count, factors, out, stride, at);
        for (int r = 0; r < replaced.length; r++) {
            int k = Arrays.binarySearch(support, replaced[r]);
            for (int i = 0; k >= 0 && i < count; i++) {
                out[i * stride + at + k] = factors[i] * values[r][from - first + i];
            }
        }
    }
}
