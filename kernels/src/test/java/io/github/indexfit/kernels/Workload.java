package io.github.indexfit.kernels;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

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
        AXPY,
        GRAM_IN_PARTS,
        COLUMN_SUMS,
        SMOOTH_RELU,
        ROOTS,
        RECIPROCALS,
        TIMES
    }

    private static final ThreadLocal<double[]> SPARE = ThreadLocal.withInitial(() -> new double[300]);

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
            case GRAM, WEIGHTED_GRAM, GRAM_IN_PARTS -> d * d;
            case COLUMN_SUMS -> 5 * d;
            case SMOOTH_RELU -> d;
            case MULTIPLY, TRIANGULAR_MULTIPLY -> count * columns;
            case CROSS_PRODUCT -> columns * d;
            case SCALE_ROWS -> count * (d + 3);
            case DOT -> 1;
            case AXPY, ROOTS, RECIPROCALS, TIMES -> d + 2;
        };
        double[] out = new double[length];
        Arrays.fill(out, 1);
        if (call == Call.COLUMN_SUMS) {
            Arrays.fill(out, 4 * d, 5 * d, -1);
        }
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
            case GRAM_IN_PARTS -> {
                for (int part = 0; part < 3; part++) {
                    kernels.gram(x, from, count, d, perRow, out, part, 3);
                }
            }
            case COLUMN_SUMS -> kernels.columnSums(x, from, count, d, centre, w, perRow, out);
            case SMOOTH_RELU -> {
                double[] t = SPARE.get();
                System.arraycopy(w, 0, t, 0, d);
                kernels.smoothRelu(t, out, d);
                kernels.axpy(2, t, 0, out, 0, d);
            }
            case ROOTS -> kernels.roots(out, 1, w, -0.9, d);
            case RECIPROCALS -> {
                System.arraycopy(w, 0, out, 0, d);
                kernels.reciprocals(out, 2, d);
            }
            case TIMES -> kernels.times(b, d * (columns - 1), out, 1, d);
            case DOT -> out[0] = kernels.dot(b, d * (columns - 1), w, 0, d);
            case AXPY -> kernels.axpy(0.3, b, d * (columns - 1), out, 1, d);
        }
    }

    /** The kernel's result, with the unspecified half of a Gram matrix set to 0. */
    double[] actual(Call call, Kernels kernels) {
        double[] out = output(call);
        run(call, kernels, out);
        if (call == Call.GRAM || call == Call.WEIGHTED_GRAM || call == Call.GRAM_IN_PARTS) {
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
            case WEIGHTED_GRAM, GRAM_IN_PARTS ->
                e % d < e / d ? 0 : 1 + sum(count, i -> perRow[i] * x(i, e / d) * x(i, e % d));
            case MULTIPLY -> sum(d, k -> x(e / columns, k) * b[k * columns + e % columns]);
            case TRIANGULAR_MULTIPLY -> sum(d, k -> x(e / columns, k) * upper[k * columns + e % columns]);
            case CROSS_PRODUCT -> 1 + sum(count, i -> r[i * columns + e / d] * x(i, e % d));
            case SCALE_ROWS -> scaled(e / (d + 3), e % (d + 3) - 2);
            case COLUMN_SUMS -> columnSum(e / d, e % d);
            case SMOOTH_RELU -> (1 + (w[e] + 1) / Math.hypot(w[e] + 1, 0.5)) / 2 + w[e] + 1 + Math.hypot(w[e] + 1, 0.5);
            case ROOTS -> e < 1 || e > d ? 1 : Math.sqrt(Math.abs(w[e - 1] + 0.1));
            case RECIPROCALS -> e < d ? 1 / (w[e] + 2) : 1;
            case TIMES -> e < 1 || e > d ? 1 : b[d * (columns - 1) + e - 1];
            case DOT -> sum(d, k -> b[d * (columns - 1) + k] * w[k]);
            case AXPY -> e < 1 || e > d ? 1 : 1 + 0.3 * b[d * (columns - 1) + e - 1];
        });
        return out;
    }

    private double columnSum(int kind, int k) {
        IntToDoubleFunction square = i -> scaled(i, k) * (x(i, k) - centre[k]) * w[k];
        return switch (kind) {
            case 0 -> 1 + sum(count, i -> scaled(i, k));
            case 1 -> 1 + sum(count, square);
            case 2 -> 1 + sum(count, i -> Math.pow(square.applyAsDouble(i), 2));
            case 3 -> IntStream.range(0, count).mapToDouble(i -> x(i, k)).reduce(1, Math::min);
            default -> IntStream.range(0, count).mapToDouble(i -> x(i, k)).reduce(-1, Math::max);
        };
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
