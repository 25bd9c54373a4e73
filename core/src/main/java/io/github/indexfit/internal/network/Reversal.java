package io.github.indexfit.internal.network;

import io.github.indexfit.internal.linalg.Cholesky;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.search.Baselines;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Neuron;
import io.github.indexfit.kernels.Kernels;

/**
 * Since g(t) = g(−t) + c·t for ReLU and its kin, reversing a neuron changes only the linear part. This picks the
 * reversals that leave that part smallest in L1 norm, by least squares and then flips of one or two neurons, in time
 * polynomial in their number.
 */
final class Reversal {
    private final double[] line;

    /** Row j is what reversing neuron j + 1 adds to the linear part, on the features that neurons use. */
    private final double[][] additions;

    private Reversal(Fit fit, double slope) {
        IndexTerm zero = Baselines.flat(Network.features(fit, Network.LINE));
        line = Network.plus(zero, 1, fit.term(Network.LINE)).weights();
        additions = new double[Network.neurons(fit)][];
        for (int j = 0; j < additions.length; j++) {
            IndexTerm neuron = fit.term(j + 1);
            additions[j] = Network.plus(zero, slope * Activation.curve(neuron).amplitude(), neuron)
                    .weights();
        }
    }

    /** The same function with the smallest linear part that was found. */
    static Fit oriented(Activation activation, Fit fit) {
        if (activation.reversalSlope() == 0 || Network.neurons(fit) == 0) {
            return fit;
        }
        boolean[] flips = new Reversal(fit, activation.reversalSlope()).best();
        Fit oriented = fit;
        for (int j = 0; j < flips.length; j++) {
            oriented = flips[j] ? reversed(activation, oriented, j + 1) : oriented;
        }
        return oriented;
    }

    /** The same function with neuron j facing the other way. */
    static Fit reversed(Activation activation, Fit fit, int j) {
        IndexTerm neuron = fit.term(j);
        Neuron curve = Activation.curve(neuron);
        double slope = activation.reversalSlope() * curve.amplitude();
        IndexTerm turned = activation.neuron(
                neuron.support(), Dense.scaled(neuron.weights(), -1), -curve.bias(), curve.amplitude());
        return Network.plusLine(fit, slope, neuron, slope * curve.bias()).withTerm(j, turned);
    }

    private boolean[] best() {
        boolean[] fromNone = new boolean[additions.length];
        boolean[] fromRounded = rounded();
        return descend(fromNone) <= descend(fromRounded) ? fromNone : fromRounded;
    }

    /** The f that minimises |line + Σ f_j additions_j|², rounded to 0 and 1. */
    private boolean[] rounded() {
        int count = additions.length;
        double[] matrix = new double[count * count];
        double[] right = new double[count];
        for (int j = 0; j < count; j++) {
            right[j] = -Dense.dot(additions[j], line);
            for (int k = j; k < count; k++) {
                matrix[j * count + k] = Dense.dot(additions[j], additions[k]);
            }
        }
        double[] shares = new Cholesky(matrix, count, 1e-6).solve(right);
        boolean[] flips = new boolean[count];
        for (int j = 0; j < count; j++) {
            flips[j] = shares[j] > 0.5;
        }
        return flips;
    }

    /** Changes {@code flips} until no change of one or two helps, and returns the norm. */
    private double descend(boolean[] flips) {
        double[] present = line.clone();
        for (int j = 0; j < flips.length; j++) {
            Kernels.get().axpy(flips[j] ? 1 : 0, additions[j], 0, present, 0, present.length);
        }
        double norm = norm(present, 0, present, 0, present);
        for (double before = Double.POSITIVE_INFINITY; norm < before; ) {
            before = norm;
            for (int j = 0; j < flips.length; j++) {
                for (int k = j; k < flips.length; k++) {
                    double first = flips[j] ? -1 : 1;
                    double second = k == j ? 0 : flips[k] ? -1 : 1;
                    double tried = norm(present, first, additions[j], second, additions[k]);
                    if (tried < norm * (1 - 1e-9)) {
                        norm = tried;
                        Kernels.get().axpy(first, additions[j], 0, present, 0, present.length);
                        Kernels.get().axpy(second, additions[k], 0, present, 0, present.length);
                        flips[k] = second > 0;
                        flips[j] = first > 0;
                    }
                }
            }
        }
        return norm;
    }

    /** |v + a·p + b·q|₁. */
    private static double norm(double[] v, double a, double[] p, double b, double[] q) {
        double sum = 0;
        for (int k = 0; k < v.length; k++) {
            sum += Math.abs(v[k] + a * p[k] + b * q[k]);
        }
        return sum;
    }
}
