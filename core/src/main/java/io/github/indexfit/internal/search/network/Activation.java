package io.github.indexfit.internal.search.network;

import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.hermite.LinkAnalysis;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Supports;
import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Neuron;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/** What the search needs to know about the function g in a neuron a·g(w·x + b). */
public final class Activation {
    private static final double[] PROBES = {0.3, 0.9, 2.1, 4.7};

    private final Expression link;
    private final double spread;
    private final double reversalSlope;

    /** Refuses a function that is not defined, or has no variance, on Gaussian input. */
    public Activation(Expression link) {
        this.link = link;
        spread = link.isRelu() ? 1 : LinkAnalysis.of(link).standardDeviation();
        double slope = link.value(1) - link.value(-1);
        boolean linear = true;
        for (double t : PROBES) {
            linear &= Math.abs(link.value(t) - link.value(-t) - slope * t) <= 1e-9 * Math.abs(slope);
        }
        reversalSlope = linear ? slope : 0;
    }

    public Expression link() {
        return link;
    }

    /** Whether the length of w does the work of the output weight, which is then ±1. */
    public boolean homogeneous() {
        return link.isRelu();
    }

    /** An output weight that gives a neuron on an index of variance 1 a variance near 1. */
    public double unitAmplitude() {
        return homogeneous() ? 1 : 0.5 / spread;
    }

    /** The c in g(t) = g(−t) + c·t, which is 1 for ReLU and softplus; 0 if there is none. */
    public double reversalSlope() {
        return reversalSlope;
    }

    public IndexTerm neuron(int[] support, double[] weights, double bias, double amplitude) {
        return times(new IndexTerm(support, weights, new Neuron(link, 1, bias)), amplitude);
    }

    /** The neuron with its output multiplied by a factor. */
    IndexTerm times(IndexTerm neuron, double factor) {
        Neuron curve = Neuron.of(neuron);
        if (!homogeneous()) {
            return neuron.withCurve(curve.rescaled(factor, 1, 0));
        }
        double size = Math.abs(factor);
        Neuron signed = new Neuron(link, Math.copySign(1, factor) * curve.amplitude(), size * curve.bias());
        return new IndexTerm(neuron.support(), Dense.scaled(neuron.weights(), size), signed);
    }

    /** Twin ReLUs straddle the neuron that they stand for, so relu(u) + relu(v) gives way to relu(u + v). */
    public Fit fused(Fit network, Sample some) {
        List<double[]> arguments = new ArrayList<>();
        Fit fit = network;
        for (int j = 1; homogeneous() && j < fit.terms().size(); ) {
            Neuron curve = Neuron.of(fit.term(j));
            DoubleStream index = Arrays.stream(some.index(fit.term(j)));
            double[] own = Dense.unit(index.map(z -> z + curve.bias()).toArray());
            double[] cosines = new double[arguments.size()];
            for (int k = 0; k < cosines.length; k++) {
                boolean alike = Neuron.of(fit.term(k + 1)).amplitude() == curve.amplitude();
                cosines[k] = alike ? Math.abs(Dense.dot(own, arguments.get(k))) : 0;
            }
            int twin = j == 1 ? 0 : Dense.largest(cosines, 1)[0];
            if (j == 1 || cosines[twin] < Threshold.TWIN_COSINE.get()) {
                arguments.add(own);
                j++;
                continue;
            }
            fit = Dense.dot(own, arguments.get(twin)) < 0 ? Reversal.reversed(this, fit, j) : fit;
            IndexTerm kept = fit.term(twin + 1);
            IndexTerm sum = Supports.plus(kept, 1, fit.term(j));
            double bias = Neuron.of(kept).bias() + Neuron.of(fit.term(j)).bias();
            fit = fit.withTerm(twin + 1, sum.withCurve(new Neuron(link, curve.amplitude(), bias)));
            fit = fit.without(j);
        }
        return fit;
    }

    /** Whether a neuron is constant or linear on all but a few of these values of its index. */
    public boolean isIdle(IndexTerm neuron, double[] z) {
        if (!homogeneous()) {
            double[] values = neuron.curve().values(z);
            return !(Statistics.deviation(values) > 1e-9) || Math.abs(Statistics.correlation(z, values)) > 1 - 1e-10;
        }
        double bias = Neuron.of(neuron).bias();
        long active = Arrays.stream(z).filter(index -> index + bias > 0).count();
        return Math.min(active, z.length - active) <= Math.max(1, Threshold.LEAST_ACTIVE.get() * z.length)
                || Dense.length(neuron.weights()) < 1e-9;
    }
}
