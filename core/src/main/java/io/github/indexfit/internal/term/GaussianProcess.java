package io.github.indexfit.internal.term;

import io.github.indexfit.internal.expression.Elementary;
import io.github.indexfit.internal.expression.Formula;
import io.github.indexfit.internal.linalg.Cholesky;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.kernels.Kernels;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The mean of a warped Gaussian process: amplitude · exp(f), with f(t) = level + Σ coefficients[c] · k(|t − centre c|). An f
 * near 0 under a large amplitude is a process with no warp.
 */
public final class GaussianProcess extends JointCurve {
    private static final long serialVersionUID = 1L;

    static final String TYPE = "process";

    /** The centres that show how large the doubt usually is. */
    private static final int TYPICAL_CENTRES = 50;

    private final Centres centres;
    private final double[] coefficients;
    private final double amplitude;
    private final Settings settings;

    /**
     * What the fit chose.
     *
     * @param nugget the noise's variance, in the kernel's units
     * @param doubt turns the process's deviation, times exp(f), into a share of the response's deviation
     */
    public record Settings(ProcessKernel kernel, double level, double nugget, double doubt) implements Serializable {}

    /** The centres are row-major. */
    public GaussianProcess(double[] centres, double[] coefficients, double amplitude, Settings settings) {
        this(
                Dense.filled(centres.length / coefficients.length, 1),
                new double[centres.length / coefficients.length],
                new Centres(centres, coefficients.length, 0),
                coefficients,
                amplitude,
                settings);
    }

    private GaussianProcess(
            double[] scales,
            double[] shifts,
            Centres centres,
            double[] coefficients,
            double amplitude,
            Settings settings) {
        super(scales, shifts);
        this.centres = centres;
        this.coefficients = coefficients;
        this.amplitude = amplitude;
        this.settings = settings;
    }

    static GaussianProcess read(CurveFields fields) {
        double[] scales = scales(fields);
        double[] coefficients = fields.numbers("coefficients");
        if (coefficients.length == 0) {
            throw fields.fault("coefficients", "one number for each centre");
        }
        return new GaussianProcess(
                scales,
                fields.numbers("shifts", scales.length),
                new Centres(fields.numbers("centres", scales.length * coefficients.length), coefficients.length, 0),
                coefficients,
                fields.number("amplitude"),
                new Settings(
                        new ProcessKernel(fields.positive("rough")),
                        fields.number("level"),
                        fields.positive("nugget"),
                        fields.positive("doubt")));
    }

    private double[] kernels(double[] t, int rows) {
        return settings.kernel().apply(centres.distances(t, rows));
    }

    /** exp(f), for one row of a matrix of kernels. */
    private double growth(double[] kernels, int row) {
        return Math.exp(
                settings.level() + Kernels.get().dot(kernels, row * centres.count, coefficients, 0, centres.count));
    }

    @Override
    void apply(double[] t, int rows, double[] value, boolean gradient) {
        double[] kernels = centres.distances(t, rows);
        double[] pulls = new double[kernels.length];
        double[] totals = new double[rows];
        double[] out = new double[3];
        for (int i = 0; i < rows; i++) {
            int first = i * centres.count;
            for (int c = 0; c < centres.count; c++) {
                settings.kernel().at(kernels[first + c], out);
                kernels[first + c] = out[0];
                pulls[first + c] = coefficients[c] * out[1];
            }
            value[i] = amplitude * growth(kernels, i);
            for (int at = first; gradient && at < first + centres.count; at++) {
                pulls[at] *= value[i];
                totals[i] += pulls[at];
            }
        }
        if (gradient) {
            centres.pull(t, pulls, totals);
        }
    }

    /** The posterior deviation of a new response: doubt · exp(f) · √(k(0) + nugget − kᵀ(K + nugget I)⁻¹k). In a mix, the usual one adds to it. */
    @Override
    public Optional<UnaryOperator<double[]>> doubt(boolean alone) {
        double[] matrix = kernels(centres.points, centres.count);
        IntStream.range(0, centres.count).forEach(c -> matrix[c * (centres.count + 1)] += settings.nugget());
        Cholesky factor = new Cholesky(matrix, centres.count);
        double floor = alone ? 0 : usualVariance(factor);
        return Optional.of(z -> {
            double[] doubts = new double[z.length / indices()];
            for (int i = 0; i < doubts.length; i++) {
                double[] kernels = kernels(arguments(z, doubts.length, i, 1), 1);
                double[] known = factor.forward(kernels);
                double unknown = Math.max(0, 1 + settings.kernel().rough() - Dense.dot(known, known));
                doubts[i] = settings.doubt() * growth(kernels, 0) * Math.sqrt(unknown + settings.nugget() + floor);
            }
            return doubts;
        });
    }

    /** The mean variance at a centre that is left out, which is 1 over its diagonal entry of the inverse. */
    private double usualVariance(Cholesky factor) {
        return IntStream.range(0, Math.min(TYPICAL_CENTRES, centres.count))
                .mapToDouble(c -> {
                    double[] unit = new double[centres.count];
                    unit[c] = 1;
                    double[] column = factor.forward(unit);
                    return Math.min(1 + settings.kernel().rough() + settings.nugget(), 1 / Dense.dot(column, column));
                })
                .average()
                .orElseThrow();
    }

    @Override
    JointCurve with(double factor, double[] newScales, double[] newShifts) {
        return new GaussianProcess(newScales, newShifts, centres, coefficients, factor * amplitude, settings);
    }

    @Override
    public int cost() {
        return centres.count * (30 + indices() / 4);
    }

    @Override
    public double[] parameters() {
        return coefficients.clone();
    }

    @Override
    public GaussianProcess withParameters(double[] parameters) {
        return new GaussianProcess(scales, shifts, centres, parameters, amplitude, settings);
    }

    @Override
    public void jacobian(
            double[] z, int count, double[] value, double[] slope, double[] factors, double[] out, int stride, int at) {
        centres.addRows(
                kernels(arguments(z, count, 0, count), count),
                i -> factors[i] == 0 ? 0 : factors[i] * value[i],
                out,
                stride,
                at);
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
                        Map.entry("amplitude", amplitude),
                        Map.entry("level", settings.level()),
                        Map.entry("rough", settings.kernel().rough()),
                        Map.entry("nugget", settings.nugget()),
                        Map.entry("doubt", settings.doubt()),
                        Map.entry("centres", centres.points),
                        Map.entry("coefficients", coefficients)));
    }

    @Override
    public <T> T formula(Formula<T> formula, T z) {
        T kernels = settings.kernel().formula(formula, centres.squares(formula, arguments(formula, z)));
        T exponent = formula.linear(kernels, coefficients, new double[] {settings.level()});
        return formula.times(formula.apply(Elementary.EXP, exponent), amplitude);
    }
}
