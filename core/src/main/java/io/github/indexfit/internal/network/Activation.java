package io.github.indexfit.internal.network;

import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.hermite.LinkAnalysis;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Neuron;

/** What the search needs to know about the function g in a neuron a·g(w·x + b). */
final class Activation {
    private static final double[] PROBES = {0.3, 0.9, 2.1, 4.7};

    private final Expression link;
    private final double spread;
    private final double reversalSlope;

    /** Refuses a function that is not defined, or has no variance, on Gaussian input. */
    Activation(Expression link) {
        this.link = link;
        spread = link.isRelu() ? 1 : LinkAnalysis.of(link).standardDeviation();
        double slope = link.value(1) - link.value(-1);
        boolean linear = true;
        for (double t : PROBES) {
            linear &= Math.abs(link.value(t) - link.value(-t) - slope * t) <= 1e-9 * Math.abs(slope);
        }
        reversalSlope = linear ? slope : 0;
    }

    Expression link() {
        return link;
    }

    /** Whether the length of w does the work of the output weight, which is then ±1. */
    boolean homogeneous() {
        return link.isRelu();
    }

    /** An output weight that gives a neuron on an index of variance 1 a variance near 1. */
    double unitAmplitude() {
        return spread > 0 ? 1 / spread : 1;
    }

    /** The c in g(t) = g(−t) + c·t, which is 1 for ReLU and softplus; 0 if there is none. */
    double reversalSlope() {
        return reversalSlope;
    }

    IndexTerm neuron(int[] support, double[] weights, double bias, double amplitude) {
        return times(new IndexTerm(support, weights, new Neuron(link, 1, bias)), amplitude);
    }

    /** The neuron with its output multiplied by a factor. */
    IndexTerm times(IndexTerm neuron, double factor) {
        Neuron curve = curve(neuron);
        if (!homogeneous()) {
            return neuron.withCurve(curve.rescaled(factor, 1, 0));
        }
        double size = Math.abs(factor);
        Neuron signed = new Neuron(link, Math.copySign(1, factor) * curve.amplitude(), size * curve.bias());
        return new IndexTerm(neuron.support(), Dense.scaled(neuron.weights(), size), signed);
    }

    static Neuron curve(IndexTerm neuron) {
        return (Neuron) neuron.curve();
    }
}
