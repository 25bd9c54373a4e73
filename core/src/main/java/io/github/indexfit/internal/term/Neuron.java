package io.github.indexfit.internal.term;

import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.expression.Formula;
import io.github.indexfit.internal.penalty.Penalty;
import io.github.indexfit.internal.penalty.PrecisionKey;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * g(z) = amplitude · activation(z + bias). The weights have any length, and all neurons share one weight decay. A
 * neuron is saved as the {@link ScaledLink} that it equals.
 */
public record Neuron(Expression activation, double amplitude, double bias) implements Curve {

    /** The curve of a term that is known to be a neuron. */
    public static Neuron of(IndexTerm term) {
        return (Neuron) term.curve();
    }

    private ScaledLink asLink() {
        return new ScaledLink(activation, amplitude, 1, bias);
    }

    @Override
    public String name() {
        return activation.text();
    }

    @Override
    public void evaluate(double[] z, int count, double[] value, double[] slope) {
        ScaledLink.evaluate(activation, amplitude, 1, bias, z, count, value, slope);
    }

    /** A neuron has no scale of its own, so the result is one only for a scale of 1. */
    @Override
    public Curve rescaled(double factor, double scale, double shift) {
        return scale == 1
                ? new Neuron(activation, factor * amplitude, shift + bias)
                : asLink().rescaled(factor, scale, shift);
    }

    @Override
    public Curve saved() {
        return asLink();
    }

    @Override
    public Curve mirrored() {
        return asLink().mirrored();
    }

    @Override
    public SignChoice oriented(boolean backward) {
        SignChoice choice = asLink().oriented(backward);
        ScaledLink turned = (ScaledLink) choice.curve();
        return new SignChoice(
                choice.negated(), new Neuron(activation, turned.amplitude(), turned.shift()), choice.level());
    }

    /** A ReLU's amplitude is fixed, since the length of its weights does the same work. */
    @Override
    public double[] parameters() {
        return activation.isRelu() ? new double[] {bias} : new double[] {bias, amplitude};
    }

    @Override
    public Neuron withParameters(double[] parameters) {
        return new Neuron(activation, activation.isRelu() ? amplitude : parameters[1], parameters[0]);
    }

    @Override
    public void jacobian(
            double[] z, int count, double[] value, double[] slope, double[] factors, double[] out, int stride, int at) {
        ScaledLink.jacobian(
                activation,
                amplitude,
                1,
                bias,
                activation.isRelu() ? 1 : 2,
                z,
                count,
                value,
                slope,
                factors,
                out,
                stride,
                at);
    }

    /** Weight decay: one ridge on the weights, and one on the amplitude if it is free. */
    @Override
    public List<Penalty> penalties(double[] weights, ParameterBlock block, TermMoments moments) {
        return List.of(
                Penalty.ridge(
                        block.weightsAt(), block.weightCount(), 1, PrecisionKey.shared(PrecisionKey.Part.WEIGHTS)),
                Penalty.ridge(
                        block.curveAt() + 1,
                        block.curveCount() > 1 ? 1 : 0,
                        1,
                        PrecisionKey.shared(PrecisionKey.Part.CURVE)));
    }

    @Override
    public Damping damping() {
        return new Damping(1, 1, true);
    }

    @Override
    public boolean absorbsScale() {
        return false;
    }

    @Override
    public OptionalDouble reluGain() {
        return asLink().reluGain();
    }

    @Override
    public List<Map.Entry<String, Object>> fields() {
        return asLink().fields();
    }

    @Override
    public <T> T formula(Formula<T> formula, T z) {
        return asLink().formula(formula, z);
    }

    @Override
    public String text(Notation notation, double constant) {
        return asLink().text(notation, constant);
    }
}
