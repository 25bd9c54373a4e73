package io.github.indexfit.internal.term;

import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.expression.Formula;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.kernels.Kernels;
import java.util.List;
import java.util.Map;

/**
 * Two layers of smooth ReLUs σ(t) = (t + √(t² + ¼)) / 2, which both reach the output: f(t) = first · a + second · σ(a M + biases), with a = σ(t).
 */
public final class HiddenLayers extends JointCurve {
    private static final long serialVersionUID = 1L;

    static final String TYPE = "layers";

    private final double[] first;
    private final double[] matrix;
    private final double[] biases;
    private final double[] second;

    /** The matrix is row-major, with a row for each index. */
    public HiddenLayers(double[] shifts, double[] first, double[] matrix, double[] biases, double[] second) {
        this(Dense.filled(shifts.length, 1), shifts, first, matrix, biases, second);
    }

    private HiddenLayers(
            double[] scales, double[] shifts, double[] first, double[] matrix, double[] biases, double[] second) {
        super(scales, shifts);
        this.first = first;
        this.matrix = matrix;
        this.biases = biases;
        this.second = second;
    }

    static HiddenLayers read(CurveFields fields) {
        double[] scales = scales(fields);
        double[] biases = fields.numbers("biases");
        if (biases.length == 0) {
            throw fields.fault("biases", "one or more numbers");
        }
        return new HiddenLayers(
                scales,
                fields.numbers("shifts", scales.length),
                fields.numbers("first", scales.length),
                fields.numbers("matrix", scales.length * biases.length),
                biases,
                fields.numbers("second", biases.length));
    }

    /** Adds the biases to each row of t, and overwrites t with σ and the slopes with σ′. */
    public static void activate(double[] t, double[] biases, double[] slopes) {
        for (int at = 0; at < t.length; at += biases.length) {
            System.arraycopy(biases, 0, slopes, at, biases.length);
        }
        Kernels.get().smoothRelu(t, slopes, t.length);
    }

    @Override
    void apply(double[] t, int rows, double[] value, boolean gradient) {
        Kernels kernels = Kernels.get();
        int units = biases.length;
        double[] slopes = new double[t.length];
        activate(t, new double[indices()], slopes);
        double[] inner = new double[rows * units];
        double[] innerSlopes = new double[inner.length];
        kernels.multiply(t, 0, rows, indices(), matrix, units, inner);
        activate(inner, biases, innerSlopes);
        double[] fromInner = new double[rows];
        kernels.project(t, 0, rows, indices(), first, value);
        kernels.project(inner, 0, rows, units, second, fromInner);
        kernels.axpy(1, fromInner, 0, value, 0, rows);
        if (gradient) {
            for (int i = 0; i < rows; i++) {
                kernels.times(second, 0, innerSlopes, i * units, units);
            }
            kernels.multiply(innerSlopes, 0, rows, units, Dense.transposed(matrix, indices(), units), indices(), t);
            for (int i = 0; i < rows; i++) {
                kernels.axpy(1, first, 0, t, i * indices(), indices());
            }
            kernels.times(slopes, 0, t, 0, t.length);
        }
    }

    @Override
    JointCurve with(double factor, double[] newScales, double[] newShifts) {
        return new HiddenLayers(
                newScales, newShifts, Dense.scaled(first, factor), matrix, biases, Dense.scaled(second, factor));
    }

    @Override
    public int cost() {
        return 12 * (first.length + second.length) + matrix.length / 4;
    }

    @Override
    public double[] parameters() {
        return new double[0];
    }

    @Override
    public HiddenLayers withParameters(double[] parameters) {
        return this;
    }

    @Override
    public void jacobian(
            double[] z, int count, double[] value, double[] slope, double[] factors, double[] out, int stride, int at) {
        // Minibatch descent trains these layers, and the solver leaves them as they are.
    }

    @Override
    public boolean absorbsScale() {
        return false;
    }

    @Override
    public List<Map.Entry<String, Object>> fields() {
        return fields(
                TYPE,
                List.of(
                        Map.entry("first", first),
                        Map.entry("matrix", matrix),
                        Map.entry("biases", biases),
                        Map.entry("second", second)));
    }

    @Override
    public <T> T formula(Formula<T> formula, T z) {
        Expression sigma = Expression.parse("(z+sqrt(z^2+0.25))/2");
        T outer = formula.apply(sigma, arguments(formula, z));
        T inner = formula.apply(sigma, formula.linear(outer, matrix, biases));
        return formula.plus(formula.linear(outer, first, new double[1]), formula.linear(inner, second, new double[1]));
    }
}
