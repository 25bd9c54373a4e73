package io.github.indexfit.internal.feature;

import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;

/** Features as a row-major matrix of numbers. */
record DenseFeatures(double[] x, int width) implements Features {
    /** A row of zeros and a row of ones: the centre and scale that make the kernel's standardisation a plain copy. */
    private static final ThreadLocal<double[][]> IDENTITY = ThreadLocal.withInitial(() -> new double[2][0]);

    private static final ThreadLocal<double[]> SQUARES = ThreadLocal.withInitial(() -> new double[0]);

    /** From this many vectors on, one matrix product beats a product with each. */
    private static final int MANY_FACTORS = 6;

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

    @Override
    public double[] column(int feature, int from, int count) {
        double[] values = new double[count];
        for (int i = 0; i < count; i++) {
            values[i] = x[(from + i) * width + feature];
        }
        return values;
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
        if (columns == 1) {
            Kernels.get().accumulate(x, 0, rows, width, factors, out);
        } else {
            Kernels.get().crossProduct(x, 0, rows, width, factors, columns, out);
        }
    }

    @Override
    public void fused(int rows, double[] weights, Kernels.RowFactors factors, double[] out) {
        Kernels.get().fused(x, rows, width, weights, factors, out);
    }

    @Override
    public void addGradient(int from, int count, double[][] factors, double[] out, int at) {
        double[] sums = new double[factors.length < MANY_FACTORS ? width : factors.length * width];
        // A row whose factors are all 0 may hold anything, so the runs between those that are not finite are summed.
        for (int first = 0, end; first < count; first = end + 1) {
            end = first;
            while (end < count && !isSkipped(from + end, factors, end)) {
                end++;
            }
            addRun(from, first, end - first, factors, sums, out, at);
        }
    }

    private boolean isSkipped(int row, double[][] factors, int i) {
        for (double[] factor : factors) {
            if (factor[i] != 0) {
                return false;
            }
        }
        return !Double.isFinite(Kernels.get().dot(x, row * width, x, row * width, width));
    }

    private void addRun(int from, int first, int count, double[][] factors, double[] sums, double[] out, int at) {
        Kernels kernels = Kernels.get();
        if (factors.length < MANY_FACTORS) {
            for (int c = 0; c < factors.length; c++) {
                Arrays.fill(sums, 0);
                kernels.accumulate(
                        x, from + first, count, width, Arrays.copyOfRange(factors[c], first, first + count), sums);
                kernels.axpy(1, sums, 0, out, at + c * width, width);
            }
            return;
        }
        double[] byRow = new double[count * factors.length];
        for (int c = 0; c < factors.length; c++) {
            for (int i = 0; i < count; i++) {
                byRow[i * factors.length + c] = factors[c][first + i];
            }
        }
        Arrays.fill(sums, 0);
        kernels.crossProduct(x, from + first, count, width, byRow, factors.length, sums);
        kernels.axpy(1, sums, 0, out, at, sums.length);
    }

    @Override
    public void addSquares(int from, int count, double[][] factors, double[] out, int at) {
        if (SQUARES.get().length < count * width) {
            SQUARES.set(new double[count * width]);
        }
        double[] squares = SQUARES.get();
        // The compiler vectorises a loop only if its arrays are read at one position.
        System.arraycopy(x, from * width, squares, 0, count * width);
        for (int k = 0, end = count * width; k < end; k++) {
            squares[k] *= squares[k];
        }
        new DenseFeatures(squares, width).addGradient(0, count, factors, out, at);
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
