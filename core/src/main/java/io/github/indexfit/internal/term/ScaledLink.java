package io.github.indexfit.internal.term;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.expression.Formula;
import io.github.indexfit.internal.hermite.LinkAnalysis;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** g(z) = amplitude · link(scale · z + shift), for a link that is given. */
public record ScaledLink(Expression link, double amplitude, double scale, double shift) implements Curve {
    static final String TYPE = "expression";

    private static final ThreadLocal<double[]> ARGUMENTS = ThreadLocal.withInitial(() -> new double[0]);

    static ScaledLink read(CurveFields fields) {
        Expression link;
        try {
            link = Expression.parse(fields.string("expression"));
        } catch (InvalidInputException e) {
            throw fields.fault("expression", "a link that this release knows (" + e.getMessage() + ")");
        }
        return new ScaledLink(link, fields.number("amplitude"), fields.number("scale"), fields.number("shift"));
    }

    @Override
    public String name() {
        return link.text();
    }

    @Override
    public void evaluate(double[] z, int count, double[] value, double[] slope) {
        evaluate(link, amplitude, scale, shift, z, count, value, slope);
    }

    /** Static, as is the Jacobian, so that a neuron can share it without allocating in a pass. */
    static void evaluate(
            Expression link,
            double amplitude,
            double scale,
            double shift,
            double[] z,
            int count,
            double[] value,
            double[] slope) {
        double[] argument = z;
        if (scale != 1 || shift != 0) {
            if (ARGUMENTS.get().length < count) {
                ARGUMENTS.set(new double[count]);
            }
            argument = ARGUMENTS.get();
            for (int i = 0; i < count; i++) {
                argument[i] = scale * z[i] + shift;
            }
        }
        link.evaluate(argument, count, value, slope);
        double gain = amplitude * scale;
        for (int i = 0; i < count; i++) {
            value[i] *= amplitude;
            slope[i] *= gain;
        }
    }

    @Override
    public ScaledLink rescaled(double factor, double newScale, double newShift) {
        return new ScaledLink(link, factor * amplitude, scale * newScale, scale * newShift + shift);
    }

    @Override
    public ScaledLink mirrored() {
        return new ScaledLink(link, amplitude, -scale, shift);
    }

    /** The scale is made positive. The link stays as it was given, so only an even or odd one leaves a sign to choose. */
    @Override
    public SignChoice oriented(boolean backward) {
        boolean negated = scale < 0;
        ScaledLink positive = negated ? mirrored() : this;
        if (backward != negated && !link.isRelu()) {
            LinkAnalysis analysis = LinkAnalysis.of(link);
            // g(t) = g(−t) for an even link, and 2 · mean − g(−t) for an odd one.
            if (analysis.isEven() || analysis.isOdd()) {
                double turned = analysis.isEven() ? amplitude : -amplitude;
                return new SignChoice(
                        !negated,
                        new ScaledLink(link, turned, positive.scale, -shift),
                        (amplitude - turned) * analysis.mean());
            }
        }
        return new SignChoice(negated, positive, 0);
    }

    @Override
    public double[] parameters() {
        return new double[] {shift, amplitude, scale};
    }

    @Override
    public ScaledLink withParameters(double[] parameters) {
        return new ScaledLink(link, parameters[1], parameters[2], parameters[0]);
    }

    @Override
    public void jacobian(
            double[] z, int count, double[] value, double[] slope, double[] factors, double[] out, int stride, int at) {
        jacobian(link, amplitude, scale, shift, 3, z, count, value, slope, factors, out, stride, at);
    }

    /** The Jacobian in the first {@code free} parameters. */
    static void jacobian(
            Expression link,
            double amplitude,
            double scale,
            double shift,
            int free,
            double[] z,
            int count,
            double[] value,
            double[] slope,
            double[] factors,
            double[] out,
            int stride,
            int at) {
        // The link's own value and slope follow from g's by a division, except by 0.
        double perShift = scale == 0 ? new ScaledLink(link, amplitude, 1, shift).slope(0) : 0;
        double[] own = amplitude == 0 && free > 1
                ? new ScaledLink(link, 1, scale, shift).values(Arrays.copyOf(z, count))
                : value;
        double divisor = amplitude == 0 ? 1 : amplitude;
        for (int i = 0; i < count; i++) {
            if (factors[i] != 0) {
                int to = i * stride + at;
                out[to] = scale == 0 ? factors[i] * perShift : factors[i] * slope[i] / scale;
                if (free > 1) {
                    out[to + 1] = factors[i] * own[i] / divisor;
                }
                if (free > 2) {
                    out[to + 2] = out[to] * z[i];
                }
            }
        }
    }

    @Override
    public boolean absorbsScale() {
        return true;
    }

    @Override
    public OptionalDouble reluGain() {
        return link.isRelu() ? OptionalDouble.of(amplitude * scale) : OptionalDouble.empty();
    }

    @Override
    public List<Map.Entry<String, Object>> fields() {
        return List.of(
                Map.entry("type", TYPE),
                Map.entry("expression", link.text()),
                Map.entry("amplitude", amplitude),
                Map.entry("scale", scale),
                Map.entry("shift", shift));
    }

    @Override
    public <T> T formula(Formula<T> formula, T z) {
        return formula.times(formula.apply(link, formula.affine(z, scale, shift)), amplitude);
    }

    @Override
    public String text(Notation notation, double constant) {
        boolean named = Expression.names().contains(link.text());
        return notation.number(amplitude) + " * " + (named ? link.text() : "g") + "(" + notation.number(scale)
                + " * index" + notation.added(shift) + ")" + notation.added(constant)
                + (named ? "" : " with g(z) = " + link.text());
    }
}
