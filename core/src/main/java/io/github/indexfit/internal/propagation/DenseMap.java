package io.github.indexfit.internal.propagation;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;

/** A real or complex row-major matrix. */
public record DenseMap(double[] values, int rows, int columns, int parts) implements LinearMap {
    /** The doubles of a strip of rows, which stays in the second-level cache while it is read once for each part. */
    private static final int STRIP = 1 << 14;

    private int stripRows() {
        return Math.max(1, Math.min(rows, Math.max(4, (STRIP / (columns * parts)) & -4)));
    }

    static DenseMap zeros(int rows, int columns, int parts) {
        return new DenseMap(new double[rows * columns * parts], rows, columns, parts);
    }

    /** A view of the first rows. */
    DenseMap first(int count) {
        return new DenseMap(values, count, columns, parts);
    }

    /** The conjugate of row i, which is column i of A*. */
    double[] adjointColumn(int i) {
        return Interleaved.conjugate(Arrays.copyOfRange(values, i * columns * parts, (i + 1) * columns * parts), parts);
    }

    void setAdjointColumn(int i, double[] column) {
        System.arraycopy(Interleaved.conjugate(column, parts), 0, values, i * columns * parts, column.length);
    }

    /** The same map as a real matrix, which acts on the parts. Its transpose is the adjoint. */
    DenseMap asReal() {
        int width = columns * parts;
        double[] real = new double[rows * parts * width];
        for (int i = 0; i < rows; i++) {
            double[][] directions =
                    Interleaved.conjugateDirections(Arrays.copyOfRange(values, i * width, (i + 1) * width), parts);
            for (int part = 0; part < parts; part++) {
                System.arraycopy(directions[part], 0, real, (i * parts + part) * width, width);
            }
        }
        return new DenseMap(real, rows * parts, width, 1);
    }

    @Override
    public double[] times(double[] x) {
        double[][] directions = Interleaved.conjugateDirections(x, parts);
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
    public Gram gram() {
        int width = columns * parts;
        double[] products = new double[width * width];
        Kernels.get().gram(values, 0, rows, width, null, products);
        if (parts == 1) {
            return new TridiagonalGram(new DenseMap(Dense.symmetrised(products, width), columns, columns, 1));
        }
        double[] gram = new double[columns * width];
        for (int i = 0; i < columns; i++) {
            for (int j = i; j < columns; j++) {
                int at = 2 * (i * width + j);
                double imaginary = j > i ? products[at + 1] - products[at + width] : 0;
                gram[i * width + 2 * j] = products[at] + products[at + width + 1];
                gram[j * width + 2 * i] = gram[i * width + 2 * j];
                gram[i * width + 2 * j + 1] = imaginary;
                gram[j * width + 2 * i + 1] = -imaginary;
            }
        }
        return new TridiagonalGram(new DenseMap(gram, columns, columns, 2));
    }
}
