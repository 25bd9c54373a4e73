package io.github.indexfit.internal.phase;

import io.github.indexfit.internal.propagation.Gram;
import io.github.indexfit.internal.propagation.Interleaved;
import io.github.indexfit.internal.propagation.LinearMap;
import io.github.indexfit.internal.propagation.TridiagonalGram;
import io.github.indexfit.kernels.Kernels;

/** A real or complex row-major matrix. */
record DenseOperator(double[] values, int rows, int columns, int parts) implements LinearMap {
    /** The doubles of a strip of rows, which stays in the second-level cache while it is read once for each part. */
    private static final int STRIP = 1 << 14;

    private int stripRows() {
        return Math.max(4, (STRIP / (columns * parts)) & -4);
    }

    @Override
    public double[] times(double[] x) {
        double[][] directions = Interleaved.directions(Interleaved.conjugate(x, parts), parts);
        double[] z = new double[rows * parts];
        double[] strip = new double[stripRows()];
        for (int from = 0; from < rows; from += strip.length) {
            int count = Math.min(strip.length, rows - from);
            for (int part = 0; part < parts; part++) {
                Kernels.get().project(values, from, count, x.length, directions[part], strip);
                for (int i = 0; i < count; i++) {
                    z[(from + i) * parts + part] = strip[i];
                }
            }
        }
        return z;
    }

    @Override
    public double[] adjointTimes(double[] z) {
        double[][] sums = new double[parts][columns * parts];
        double[] strip = new double[stripRows()];
        for (int from = 0; from < rows; from += strip.length) {
            int count = Math.min(strip.length, rows - from);
            for (int part = 0; part < parts; part++) {
                for (int i = 0; i < count; i++) {
                    strip[i] = z[(from + i) * parts + part];
                }
                Kernels.get().accumulate(values, from, count, columns * parts, strip, sums[part]);
            }
        }
        return Interleaved.conjugateSum(sums);
    }

    /** A* A, from the real products of every two parts of its columns. */
    Gram gram() {
        int width = columns * parts;
        double[] products = new double[width * width];
        Kernels.get().gram(values, 0, rows, width, null, products);
        if (parts == 1) {
            return TridiagonalGram.of(products, columns);
        }
        double[][] lower = new double[columns][];
        for (int i = 0; i < columns; i++) {
            lower[i] = new double[2 * (i + 1)];
            for (int j = 0; j <= i; j++) {
                int at = 2 * (j * width + i);
                lower[i][2 * j] = products[at] + products[at + width + 1];
                lower[i][2 * j + 1] = j < i ? products[at + width] - products[at + 1] : 0;
            }
        }
        return new TridiagonalGram(lower, parts);
    }
}
