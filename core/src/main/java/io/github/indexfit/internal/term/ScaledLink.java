package io.github.indexfit.internal.term;

import io.github.indexfit.internal.expression.Expression;

/** g(z) = amplitude · link(scale · z + shift): a given link, or a neuron. */
public record ScaledLink(Expression link, double amplitude, double scale, double shift) implements Curve {

    @Override
    public String name() {
        return link.text();
    }

    @Override
    public void evaluate(double[] z, int count, double[] value, double[] slope) {
        double[] argument = z;
        if (scale != 1 || shift != 0) {
            argument = Arguments.atLeast(count);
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

    private static final class Arguments {
        private static final ThreadLocal<double[]> BUFFER = ThreadLocal.withInitial(() -> new double[0]);

        static double[] atLeast(int count) {
            if (BUFFER.get().length < count) {
                BUFFER.set(new double[count]);
            }
            return BUFFER.get();
        }
    }
}
