package io.github.indexfit.internal.network;

import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.term.IndexTerm;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Function;

/**
 * The shape of a network for first-order training, with fixed output weights of both signs. In its parameter vector,
 * unit j has its weights in row j of a units × width matrix, and the biases follow. Unit 0 is linear.
 */
record WideNetwork(Activation activation, int width, double[] amplitudes) {
    private static final double FIRST_SIZE = 0.1;

    static WideNetwork of(Activation activation, int width, int neurons) {
        double size = activation.unitAmplitude() * (activation.homogeneous() ? 1 : 0.5);
        double[] amplitudes = new double[neurons + 1];
        Arrays.setAll(amplitudes, j -> j % 2 == 0 ? -size : size);
        return new WideNetwork(activation, width, amplitudes);
    }

    int units() {
        return amplitudes.length;
    }

    int weights() {
        return units() * width;
    }

    /** About the loss's greatest curvature in the parameters on whitened features, over its curvature in η. */
    double stiffness() {
        return 1.5 + units() / 4.0;
    }

    /** Σ curvature from a {@link #gradient} over these rows, kept from 0 so that a flat loss cannot lengthen a step. */
    double curvature(double[] sums, int rows) {
        return Math.max(sums[weights() + units() + 2], 0.05 * rows);
    }

    /** Small random parameters. */
    double[] start(SplittableRandom random) {
        double[] theta = new double[weights() + units()];
        Arrays.setAll(theta, k -> FIRST_SIZE * random.nextGaussian() / Math.sqrt(width + 1.0));
        for (int j = 1; j < units() && !activation.homogeneous(); j++) {
            // Without biases, the small neurons of an odd activation would be linear and could not part.
            theta[weights() + j] = random.nextDouble(-1, 1);
        }
        return theta;
    }

    WideGradient gradient(Loss loss, double[] theta) {
        return WideGradient.at(activation.link(), loss, width, amplitudes, theta);
    }

    /** The base plus this network. {@code index} turns a unit's row of weights into a term on the base's features. */
    Fit added(Fit base, double[] theta, Function<double[], IndexTerm> index) {
        Fit fit = base;
        for (int j = 0; j < units(); j++) {
            IndexTerm term = index.apply(Arrays.copyOfRange(theta, j * width, (j + 1) * width));
            double bias = theta[weights() + j];
            fit = j == Network.LINE
                    ? Network.plusLine(fit, 1, term, bias)
                    : fit.plus(
                            activation.neuron(term.support(), term.weights(), bias, amplitudes[j]), Trainer.STEADYING);
        }
        return fit;
    }
}
