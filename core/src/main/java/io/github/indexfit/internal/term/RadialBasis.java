package io.github.indexfit.internal.term;

import io.github.indexfit.internal.data.Cancellation;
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

    /** Row-major, a row for each centre. */
    private final double[] centres;

    private final double[] coefficients;
    private final double smoothing;

    /** −2 · centresᵀ, and each centre's |c|² + smoothing²: one product then gives all squared distances. */
    private final double[] doubled;

    private final double[] norms;

    /** Needs a positive smoothing. */
    public RadialBasis(double[] centres, double[] coefficients, double smoothing) {
        this(
                Dense.filled(centres.length / coefficients.length, 1),
                new double[centres.length / coefficients.length],
                centres,
                coefficients,
                smoothing);
    }

    private RadialBasis(double[] scales, double[] shifts, double[] centres, double[] coefficients, double smoothing) {
        super(scales, shifts);
        this.centres = centres;
        this.coefficients = coefficients;
        this.smoothing = smoothing;
        int indices = scales.length;
        doubled = Dense.scaled(Dense.transposed(centres, coefficients.length, indices), -2);
        norms = new double[coefficients.length];
        Arrays.setAll(
                norms,
                c -> Kernels.get().dot(centres, c * indices, centres, c * indices, indices) + smoothing * smoothing);
    }

    static RadialBasis read(CurveFields fields) {
        double[] scales = scales(fields);
        double[] coefficients = fields.numbers("coefficients");
        double smoothing = fields.number("smoothing");
        if (!(smoothing > 0)) {
            throw fields.fault("smoothing", "a positive number");
        }
        return new RadialBasis(
                scales,
                fields.numbers("shifts", scales.length),
                fields.numbers("centres", scales.length * coefficients.length),
                coefficients,
                smoothing);
    }

    /** The row-major matrix of k between the rows of a row-major t and the centres. */
    public double[] kernels(double[] t, int rows) {
        double[] kernels = roots(t, rows);
        for (int at = 0; at < kernels.length; at++) {
            kernels[at] = 1 / (1 + kernels[at]);
        }
        return kernels;
    }

    /** √(r² + smoothing²) for each row and centre. */
    private double[] roots(double[] t, int rows) {
        Cancellation.check();
        int count = norms.length;
        double[] squares = new double[rows * count];
        Kernels.get().multiply(t, 0, rows, indices(), doubled, count, squares);
        double[] row = new double[count];
        for (int i = 0; i < rows; i++) {
            System.arraycopy(squares, i * count, row, 0, count);
            root(row, Kernels.get().dot(t, i * indices(), t, i * indices(), indices()));
            System.arraycopy(row, 0, squares, i * count, count);
        }
        return squares;
    }

    /** A loop over whole arrays, which the compiler vectorises. Rounding may leave a square just below 0. */
    private void root(double[] row, double norm) {
        for (int c = 0; c < row.length; c++) {
            row[c] = Math.sqrt(Math.abs(row[c] + norms[c] + norm));
        }
    }

    @Override
    void apply(double[] t, int rows, double[] value, boolean gradient) {
        int count = norms.length;
        int indices = indices();
        double[] roots = gradient ? roots(t, rows) : kernels(t, rows);
        if (!gradient) {
            Kernels.get().project(roots, 0, rows, count, coefficients, value);
            return;
        }
        // ∂k/∂t = −k² (t − centre) / root.
        double[] pulls = new double[rows];
        for (int i = 0; i < rows; i++) {
            pull(roots, i, value, pulls);
        }
        double[] toward = new double[rows * indices];
        Kernels.get().multiply(roots, 0, rows, count, centres, indices, toward);
        for (int at = 0; at < toward.length; at++) {
            t[at] = toward[at] - pulls[at / indices] * t[at];
        }
    }

    /** Turns row i's roots into coefficient · k² / root, and sums those and its value. */
    private void pull(double[] roots, int i, double[] value, double[] pulls) {
        double sum = 0;
        double total = 0;
        for (int c = 0, at = i * norms.length; c < norms.length; c++, at++) {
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
        return norms.length * (8 + indices() / 4);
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
        double[] kernels = kernels(arguments(z, count, 0, count), count);
        for (int i = 0; i < count; i++) {
            if (factors[i] != 0) {
                Kernels.get().axpy(factors[i], kernels, i * norms.length, out, i * stride + at, norms.length);
            }
        }
    }

    /** Adds the norm αᵀKα of the kernel's own space, for the centres' kernel matrix K = L Lᵀ. */
    @Override
    public List<Penalty> penalties(double[] weights, ParameterBlock block, TermMoments moments) {
        List<Penalty> penalties = new ArrayList<>(super.penalties(weights, block, moments));
        int count = block.curveCount();
        if (count > 0) {
            double[] upper = Dense.transposed(new Cholesky(kernels(centres, count), count).lower(), count);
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
                        Map.entry("centres", centres),
                        Map.entry("coefficients", coefficients)));
    }

    @Override
    public <T> T formula(Formula<T> formula, T z) {
        T t = arguments(formula, z);
        T norm = formula.linear(formula.apply(Expression.parse("z^2"), t), Dense.filled(indices(), 1), new double[1]);
        T squares = formula.plus(formula.linear(t, doubled, norms), norm);
        return formula.linear(
                formula.apply(Expression.parse("1/(1+sqrt(abs(z)))"), squares), coefficients, new double[1]);
    }
}
