package io.github.indexfit.kernels;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;

/** Random arguments of one shape, in arrays with no room to spare, and every kernel's result on them. */
final class Workload {
    /** The kernels, with each way of calling them. */
    enum Call {
        PROJECT,
        ACCUMULATE,
        FUSED,
        GRAM,
        WEIGHTED_GRAM,
        MULTIPLY,
        TRIANGULAR_MULTIPLY,
        CROSS_PRODUCT,
        SCALE_ROWS,
        DOT,
        AXPY
    }

    private final int from;
    private final int count;
    private final int d;
    private final int columns;
    private final double[] x;
    private final double[] w;
    private final double[] centre;
    private final double[] perRow;
    private final double[] b;
    private final double[] upper;
    private final double[] r;
    private final Kernels.RowFactors factors;

    Workload(int from, int count, int d, int columns, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        this.from = from;
        this.count = count;
        this.d = d;
        this.columns = columns;
        x = random.doubles((long) (from + count) * d, -1, 1).toArray();
        w = random.doubles(d, -1, 1).toArray();
        centre = random.doubles(d, -1, 1).toArray();
        perRow = random.doubles(count, -1, 1).toArray();
        b = random.doubles((long) d * columns, -1, 1).toArray();
        upper = new double[b.length];
        Arrays.setAll(upper, e -> e / columns > e % columns ? 0 : b[e]);
        r = random.doubles((long) count * columns, -1, 1).toArray();
        factors = (row, rows, z, at) -> {
            for (int i = 0; i < rows; i++) {
                z[at + i] *= perRow[row + i];
            }
        };
    }

    /** Spoils the rows before {@code from}, which no kernel but the fused pass may let into its result. */
    void spoilSkippedRows() {
        Arrays.fill(x, 0, from * d, Double.NaN);
    }

    /** An output filled with ones, which tells adding from overwriting. */
    double[] output(Call call) {
        int length = switch (call) {
            case PROJECT -> count;
            case ACCUMULATE, FUSED -> d;
            case GRAM, WEIGHTED_GRAM -> d * d;
            case MULTIPLY, TRIANGULAR_MULTIPLY -> count * columns;
            case CROSS_PRODUCT -> columns * d;
            case SCALE_ROWS -> count * (d + 3);
            case DOT -> 1;
            case AXPY -> d + 2;
        };
        double[] out = new double[length];
        Arrays.fill(out, 1);
        return out;
    }

    void run(Call call, Kernels kernels, double[] out) {
        switch (call) {
            case PROJECT -> kernels.project(x, from, count, d, w, out);
            case ACCUMULATE -> kernels.accumulate(x, from, count, d, perRow, out);
            case FUSED -> kernels.fused(x, count, d, w, factors, out);
            case GRAM -> kernels.gram(x, from, count, d, null, out);
            case WEIGHTED_GRAM -> kernels.gram(x, from, count, d, perRow, out);
            case MULTIPLY -> kernels.multiply(x, from, count, d, b, columns, out);
            case TRIANGULAR_MULTIPLY -> kernels.multiply(x, from, count, d, upper, columns, out);
            case CROSS_PRODUCT -> kernels.crossProduct(x, from, count, d, r, columns, out);
            case SCALE_ROWS -> kernels.scaleRows(x, from, count, d, centre, w, perRow, out, d + 3, 2);
            case DOT -> out[0] = kernels.dot(b, d * (columns - 1), w, 0, d);
            case AXPY -> kernels.axpy(0.3, b, d * (columns - 1), out, 1, d);
        }
    }

    /** The kernel's result, with the unspecified half of a Gram matrix set to 0. */
    double[] actual(Call call, Kernels kernels) {
        double[] out = output(call);
        run(call, kernels, out);
        if (call == Call.GRAM || call == Call.WEIGHTED_GRAM) {
            for (int i = 0; i < d; i++) {
                Arrays.fill(out, i * d, i * d + i, 0);
            }
        }
        return out;
    }

    /** The result, entry by entry from its definition. */
    double[] expected(Call call) {
        double[] index = new double[count];
        Arrays.setAll(index, i -> sum(d, k -> x[i * d + k] * w[k]));
        double[] out = output(call);
        Arrays.setAll(out, e -> switch (call) {
            case PROJECT -> sum(d, k -> x(e, k) * w[k]);
            case ACCUMULATE -> 1 + sum(count, i -> perRow[i] * x(i, e));
            case FUSED -> 1 + sum(count, i -> perRow[i] * index[i] * x[i * d + e]);
            case GRAM -> e % d < e / d ? 0 : 1 + sum(count, i -> x(i, e / d) * x(i, e % d));
            case WEIGHTED_GRAM -> e % d < e / d ? 0 : 1 + sum(count, i -> perRow[i] * x(i, e / d) * x(i, e % d));
            case MULTIPLY -> sum(d, k -> x(e / columns, k) * b[k * columns + e % columns]);
            case TRIANGULAR_MULTIPLY -> sum(d, k -> x(e / columns, k) * upper[k * columns + e % columns]);
            case CROSS_PRODUCT -> 1 + sum(count, i -> r[i * columns + e / d] * x(i, e % d));
            case SCALE_ROWS -> scaled(e / (d + 3), e % (d + 3) - 2);
            case DOT -> sum(d, k -> b[d * (columns - 1) + k] * w[k]);
            case AXPY -> e < 1 || e > d ? 1 : 1 + 0.3 * b[d * (columns - 1) + e - 1];
        });
        return out;
    }

    private double scaled(int i, int k) {
        return k < 0 || k >= d ? 1 : perRow[i] * (x(i, k) - centre[k]) * w[k];
    }

    private double x(int i, int k) {
        return x[(from + i) * d + k];
    }

    private static double sum(int length, IntToDoubleFunction term) {
        double sum = 0;
        for (int i = 0; i < length; i++) {
            sum += term.applyAsDouble(i);
        }
        return sum;
    }

    @Override
    public String toString() {
        return "from " + from + ", count " + count + ", d " + d + ", columns " + columns;
    }
}
