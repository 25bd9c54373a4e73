package io.github.indexfit.internal.term;

import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.expression.Formula;
import io.github.indexfit.internal.linalg.Cholesky;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.penalty.Penalty;
import io.github.indexfit.internal.penalty.PrecisionKey;
import io.github.indexfit.internal.penalty.RootRow;
import io.github.indexfit.kernels.Kernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * f(t) = Σ coefficients[c] · k(|t − centre c|), with the kernel k(r) = 1 / (1 + √(r² + smoothing²)). It is positive definite and fades far from the
 * centres. With little smoothing it has a cusp like Laplace's kernel, and with much it is nearly a polynomial.
 */
public final class RadialBasis extends JointCurve {
    private static final long serialVersionUID = 1L;

    static final String TYPE = "radial";

    private final Centres centres;

    private final double[] coefficients;
    private final double smoothing;

    /** Needs a positive smoothing. */
    public RadialBasis(double[] centres, double[] coefficients, double smoothing) {
        this(
                Dense.filled(centres.length / coefficients.length, 1),
                new double[centres.length / coefficients.length],
                new Centres(centres, coefficients.length, smoothing * smoothing),
                coefficients,
                smoothing);
    }

    private RadialBasis(double[] scales, double[] shifts, Centres centres, double[] coefficients, double smoothing) {
        super(scales, shifts);
        this.centres = centres;
        this.coefficients = coefficients;
        this.smoothing = smoothing;
    }

    static RadialBasis read(CurveFields fields) {
        double[] scales = scales(fields);
        double[] coefficients = fields.numbers("coefficients");
        double smoothing = fields.positive("smoothing");
        return new RadialBasis(
                scales,
                fields.numbers("shifts", scales.length),
                new Centres(
                        fields.numbers("centres", scales.length * coefficients.length),
                        coefficients.length,
                        smoothing * smoothing),
                coefficients,
                smoothing);
    }

    /** The row-major matrix of k between the rows of a row-major t and the centres. */
    public double[] kernels(double[] t, int rows) {
        double[] kernels = centres.distances(t, rows);
        for (int at = 0; at < kernels.length; at++) {
            kernels[at] = 1 / (1 + kernels[at]);
        }
        return kernels;
    }

    @Override
    void apply(double[] t, int rows, double[] value, boolean gradient) {
        int count = centres.count;
        double[] roots = gradient ? centres.distances(t, rows) : kernels(t, rows);
        if (!gradient) {
            Kernels.get().project(roots, 0, rows, count, coefficients, value);
            return;
        }
        // ∂k/∂t = −k² (t − centre) / root.
        double[] pulls = new double[rows];
        for (int i = 0; i < rows; i++) {
            pull(roots, i, value, pulls);
        }
        centres.pull(t, roots, pulls);
    }

    /** Turns row i's roots into coefficient · k² / root, and sums those and its value. */
    private void pull(double[] roots, int i, double[] value, double[] pulls) {
        double sum = 0;
        double total = 0;
        for (int c = 0, at = i * centres.count; c < centres.count; c++, at++) {
            double root = Math.max(roots[at], smoothing);
            double shared = coefficients[c] / ((1 + root) * (1 + root) * root);
            sum += shared * (1 + root) * root;
            total += shared;
            roots[at] = shared;
        }
        value[i] = sum;
        pulls[i] = total;
    }

    @Override
    JointCurve with(double factor, double[] newScales, double[] newShifts) {
        return new RadialBasis(newScales, newShifts, centres, Dense.scaled(coefficients, factor), smoothing);
    }

    @Override
    public int cost() {
        return centres.count * (8 + indices() / 4);
    }

    @Override
    public double[] parameters() {
        return coefficients.clone();
    }

    @Override
    public RadialBasis withParameters(double[] parameters) {
        return new RadialBasis(scales, shifts, centres, parameters, smoothing);
    }

    @Override
    public void jacobian(
            double[] z, int count, double[] value, double[] slope, double[] factors, double[] out, int stride, int at) {
        centres.addRows(kernels(arguments(z, count, 0, count), count), i -> factors[i], out, stride, at);
    }

    /** Adds the norm αᵀKα of the kernel's own space, for the centres' kernel matrix K = L Lᵀ. */
    @Override
    public List<Penalty> penalties(double[] weights, ParameterBlock block, TermMoments moments) {
        List<Penalty> penalties = new ArrayList<>(super.penalties(weights, block, moments));
        int count = block.curveCount();
        if (count > 0) {
            double[] upper = Dense.transposed(new Cholesky(kernels(centres.points, count), count).lower(), count);
            List<RootRow> root = new ArrayList<>();
            for (int c = 0; c < count; c++) {
                root.add(RootRow.consecutive(
                        block.curveAt() + c, 1, Arrays.copyOfRange(upper, c * (count + 1), (c + 1) * count)));
            }
            penalties.add(
                    new Penalty(root, new PrecisionKey(PrecisionKey.Part.CURVE, block.term()), Penalty.Kind.RIDGE));
        }
        return penalties;
    }

    @Override
    public Damping damping() {
        return new Damping(1, 1e-6, false);
    }

    /** The centres stay where they are, so the indices may not stretch away from them. */
    @Override
    public boolean absorbsScale() {
        return true;
    }

    @Override
    public List<Map.Entry<String, Object>> fields() {
        return fields(
                TYPE,
                List.of(
                        Map.entry("smoothing", smoothing),
                        Map.entry("centres", centres.points),
                        Map.entry("coefficients", coefficients)));
    }

    @Override
    public <T> T formula(Formula<T> formula, T z) {
        T squares = centres.squares(formula, arguments(formula, z));
        return formula.linear(
                formula.apply(Expression.parse("1/(1+sqrt(abs(z)))"), squares), coefficients, new double[1]);
    }
}
