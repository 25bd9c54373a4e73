package io.github.indexfit.kernels;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The kernels as plain loops. */
final class ScalarKernels implements Kernels {
    @Override
    public void project(double[] x, int from, int count, int d, double[] w, double[] z) {
        for (int i = 0; i < count; i++) {
            z[i] = dot(x, (from + i) * d, w, 0, d);
        }
    }

    @Override
    public void accumulate(double[] x, int from, int count, int d, double[] r, double[] g) {
        crossProduct(x, from, count, d, r, 1, g);
    }

    @Override
    public void fused(double[] x, int rows, int d, double[] w, RowFactors factors, double[] g) {
        double[] z = new double[rows];
        project(x, 0, rows, d, w, z);
        factors.apply(0, rows, z, 0);
        accumulate(x, 0, rows, d, z, g);
    }

    @Override
    public void gram(double[] x, int from, int count, int d, double @Nullable [] weights, double[] out) {
        for (int i = 0; i < count; i++) {
            int at = (from + i) * d;
            for (int j = 0; j < d; j++) {
                axpy(x[at + j] * (weights == null ? 1 : weights[i]), x, at + j, out, j * d + j, d - j);
            }
        }
    }

    @Override
    public void multiply(double[] x, int from, int count, int d, double[] b, int columns, double[] c) {
        Arrays.fill(c, 0, count * columns, 0);
        for (int i = 0; i < count; i++) {
            for (int k = 0; k < d; k++) {
                axpy(x[(from + i) * d + k], b, k * columns, c, i * columns, columns);
            }
        }
    }

    @Override
    public void crossProduct(double[] x, int from, int count, int d, double[] r, int columns, double[] c) {
        for (int i = 0; i < count; i++) {
            for (int j = 0; j < columns; j++) {
                axpy(r[i * columns + j], x, (from + i) * d, c, j * d, d);
            }
        }
    }

    @Override
    public void scaleRows(
            double[] x,
            int from,
            int count,
            int d,
            double[] centre,
            double[] scale,
            double[] factors,
            double[] out,
            int stride,
            int column) {
        for (int i = 0; i < count; i++) {
            for (int k = 0; k < d; k++) {
                out[i * stride + column + k] = factors[i] * (x[(from + i) * d + k] - centre[k]) * scale[k];
            }
        }
    }

    @Override
    public double dot(double[] a, int aAt, double[] b, int bAt, int length) {
        double sum = 0;
        for (int i = 0; i < length; i++) {
            sum += a[aAt + i] * b[bAt + i];
        }
        return sum;
    }

    @Override
    public void axpy(double factor, double[] x, int xAt, double[] y, int yAt, int length) {
        for (int i = 0; i < length; i++) {
            y[yAt + i] += factor * x[xAt + i];
        }
    }
}
