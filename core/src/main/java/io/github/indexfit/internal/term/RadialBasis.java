package io.github.indexfit.internal.term;

import io.github.indexfit.internal.data.Workers;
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
        Kernels.get().reciprocals(kernels, 1, kernels.length);
        return kernels;
    }

    /** The same a few rows at a time, which stay in the cache. */
    public double[] kernels(double[] t, int rows, Workers workers) {
        double[] kernels = new double[rows * centres.count];
        workers.forEach((rows + CHUNK - 1) / CHUNK, chunk -> {
            int from = chunk * CHUNK;
            int some = Math.min(CHUNK, rows - from);
            double[] part = kernels(Arrays.copyOfRange(t, from * indices(), (from + some) * indices()), some);
            System.arraycopy(part, 0, kernels, from * centres.count, part.length);
        });
        return kernels;
    }

    @Override
    void apply(double[] t, int rows, double[] value, boolean gradient) {
        Kernels loops = Kernels.get();
        int count = centres.count;
        double[] kernels = centres.distances(t, rows);
        double[] pulls = gradient ? kernels.clone() : new double[0];
        loops.reciprocals(kernels, 1, kernels.length);
        loops.project(kernels, 0, rows, count, coefficients, value);
        if (gradient) {
            // ∂k/∂t = −k² (t − centre) / root. The shift keeps that finite where rounding has taken a root to 0.
            loops.reciprocals(pulls, 1e-8 * smoothing, pulls.length);
            loops.times(kernels, 0, kernels, 0, kernels.length);
            loops.times(kernels, 0, pulls, 0, pulls.length);
            for (int i = 0; i < rows; i++) {
                loops.times(coefficients, 0, pulls, i * count, count);
            }
            double[] totals = new double[rows];
            loops.project(pulls, 0, rows, count, Dense.filled(count, 1), totals);
            centres.pull(t, pulls, totals);
        }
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
