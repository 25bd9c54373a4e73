package io.github.indexfit.internal.feature;

import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;

/** Features as a row-major matrix of numbers. */
record DenseFeatures(double[] x, int width) implements Features {
    /** A row of zeros and a row of ones: the centre and scale that make the kernel's standardisation a plain copy. */
    private static final ThreadLocal<double[][]> IDENTITY = ThreadLocal.withInitial(() -> new double[2][0]);

    @Override
    public void project(int[] support, double[] weights, int from, int count, double[] z) {
        if (support.length == width) {
            Kernels.get().project(x, from, count, width, weights, z);
            return;
        }
        int whole = count - count % 4;
        for (int i = 0; i < whole; i += 4) {
            projectFour(support, weights, (from + i) * width, z, i);
        }
        for (int i = whole; i < count; i++) {
            int row = (from + i) * width;
            double sum = 0;
            for (int k = 0; k < support.length; k++) {
                sum += weights[k] * x[row + support[k]];
            }
            z[i] = sum;
        }
    }

    /** Four rows share each weight, and their sums do not wait for each other. */
    private void projectFour(int[] support, double[] weights, int row, double[] z, int i) {
        double a = 0;
        double b = 0;
        double c = 0;
        double d = 0;
        for (int k = 0; k < support.length; k++) {
            int at = row + support[k];
            a += weights[k] * x[at];
            b += weights[k] * x[at + width];
            c += weights[k] * x[at + 2 * width];
            d += weights[k] * x[at + 3 * width];
        }
        z[i] = a;
        z[i + 1] = b;
        z[i + 2] = c;
        z[i + 3] = d;
    }

    @Override
    public void multiply(int rows, double[] matrix, int columns, double[] out) {
        Kernels.get().multiply(x, 0, rows, width, matrix, columns, out);
    }

    @Override
    public void crossProduct(int rows, double[] factors, int columns, double[] out) {
        Kernels.get().crossProduct(x, 0, rows, width, factors, columns, out);
    }

    @Override
    public void addGradient(int from, int count, double[][] factors, double[] out, int at) {
        for (int i = 0; i < count; i++) {
            addRow(x, (from + i) * width, factors, i, out, at);
        }
    }

    @Override
    public void addSquares(int from, int count, double[][] factors, double[] out, int at) {
        double[] squares = new double[width];
        for (int i = 0; i < count; i++) {
            int row = (from + i) * width;
            for (int k = 0; k < width; k++) {
                squares[k] = x[row + k] * x[row + k];
            }
            addRow(squares, 0, factors, i, out, at);
        }
    }

    private void addRow(double[] values, int row, double[][] factors, int i, double[] out, int at) {
        for (int c = 0; c < factors.length; c++) {
            if (factors[c][i] != 0) {
                Kernels.get().axpy(factors[c][i], values, row, out, at + c * width, width);
            }
        }
    }

    @Override
    public void jacobian(int[] support, int from, int count, double[] factors, double[] out, int stride, int at) {
        if (support.length == width) {
            double[][] identity = IDENTITY.get();
            if (identity[0].length < width) {
                identity[0] = new double[width];
                identity[1] = new double[width];
                Arrays.fill(identity[1], 1);
            }
            Kernels.get().scaleRows(x, from, count, width, identity[0], identity[1], factors, out, stride, at);
            return;
        }
        for (int i = 0; i < count; i++) {
            int source = (from + i) * width;
            int target = i * stride + at;
            for (int k = 0; k < support.length; k++) {
                out[target + k] = factors[i] * x[source + support[k]];
            }
        }
    }

    /** It pays when the terms read from most of a row's cache lines, which hold 8 numbers each. */
    @Override
    public void prefetch(int from, int count, long sparseWeights) {
        if (width > 16 && 4 * sparseWeights >= width) {
            Kernels.get().prefetch(x, from, count, width);
        }
    }

    @Override
    public Projector projector(int rows, long sparseWeights) {
        return ColumnTile.pays(sparseWeights, rows, width) ? new ColumnTile(this) : this;
    }
}
