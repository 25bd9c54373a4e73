package io.github.indexfit.internal.search.network;

import io.github.indexfit.internal.linalg.Cholesky;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.search.Supports;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Neuron;
import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Since g(t) = g(−t) + c·t for ReLU and its kin, reversing a neuron changes only the linear part. This picks the
 * reversals that leave that part smallest in L1 norm, by least squares and then single flips.
 */
public final class Reversal {
    private Reversal() {}

    /** The same function with the smallest linear part that was found. */
    public static Fit oriented(Activation activation, Fit fit) {
        int count = fit.terms().size() - 1;
        if (activation.reversalSlope() == 0 || count == 0) {
            return fit;
        }
        int[] features = Supports.union(fit, Networks.LINE);
        double[] line = fit.term(Networks.LINE).withSupport(features).weights();
        double[][] additions = new double[count][];
        double[] matrix = new double[count * count];
        double[] right = new double[count];
        for (int j = 0; j < count; j++) {
            double slope =
                    activation.reversalSlope() * Neuron.of(fit.term(j + 1)).amplitude();
            additions[j] = Dense.scaled(fit.term(j + 1).withSupport(features).weights(), slope);
            right[j] = -Dense.dot(additions[j], line);
            for (int k = 0; k <= j; k++) {
                matrix[k * count + j] = Dense.dot(additions[j], additions[k]);
            }
        }
        // The f that minimises |line + Σ f_j additions_j|², rounded to 0 and 1, is one start; no flip at all is the
        // other.
        double[] rounded = new Cholesky(matrix, count, 1e-6).solve(right);
        Arrays.setAll(rounded, j -> rounded[j] > 0.5 ? 1 : 0);
        double[] none = new double[count];
        double[] flips = descend(line, additions, none) <= descend(line, additions, rounded) ? none : rounded;
        Fit oriented = fit;
        for (int j = 0; j < count; j++) {
            oriented = flips[j] > 0 ? reversed(activation, oriented, j + 1) : oriented;
        }
        return oriented;
    }

    /** Changes {@code flips} until no single change helps, and returns the norm of the linear part. */
    private static double descend(double[] line, double[][] additions, double[] flips) {
        double[] present = line.clone();
        for (int j = 0; j < flips.length; j++) {
            Kernels.get().axpy(flips[j], additions[j], 0, present, 0, present.length);
        }
        for (int j = 0, failures = 0; failures < flips.length; j = (j + 1) % flips.length, failures++) {
            double change = 1 - 2 * flips[j];
            if (norm(present, change, additions[j]) < (1 - 1e-9) * norm(present, 0, present)) {
                Kernels.get().axpy(change, additions[j], 0, present, 0, present.length);
                flips[j] += change;
                failures = 0;
            }
        }
        return norm(present, 0, present);
    }

    /** |v + factor · w|₁. */
    private static double norm(double[] v, double factor, double[] w) {
        return IntStream.range(0, v.length)
                .mapToDouble(k -> Math.abs(v[k] + factor * w[k]))
                .sum();
    }

    /** The same function with neuron j facing the other way. */
    static Fit reversed(Activation activation, Fit fit, int j) {
        IndexTerm neuron = fit.term(j);
        double amplitude = Neuron.of(neuron).amplitude();
        double bias = Neuron.of(neuron).bias();
        double slope = activation.reversalSlope() * amplitude;
        IndexTerm turned = activation.neuron(neuron.support(), Dense.scaled(neuron.weights(), -1), -bias, amplitude);
        return Networks.plusLine(fit, slope, neuron, slope * bias).withTerm(j, turned);
    }
}
