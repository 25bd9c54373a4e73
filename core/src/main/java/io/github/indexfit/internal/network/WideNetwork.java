package io.github.indexfit.internal.network;

import io.github.indexfit.internal.model.Ridge;
import io.github.indexfit.internal.optimize.Fit;
import io.github.indexfit.internal.optimize.Loss;
import io.github.indexfit.kernels.Kernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;

/**
 * The shape of a network for first-order training, with fixed output weights of both signs. In its parameter vector,
 * unit j has its weights in row j of a units × width matrix, and the biases follow. Unit 0 is linear.
 */
record WideNetwork(Activation activation, int width, double[] amplitudes) {
    private static final double FIRST_SIZE = 0.1;

    /** ReLUs are twins if the cosine of their weights is above this, and their kinks are this near. */
    private static final double TWIN_COSINE = 0.85;

    private static final double TWIN_GAP = 0.6;

    /** A network with its parameters, on whitened features. */
    record Point(WideNetwork network, double[] theta) {

        /** Twins straddle the neuron that they stand for, so relu(u) + relu(v) gives way to relu(u + v). */
        Point fused() {
            List<double[]> units = new ArrayList<>();
            List<Double> amplitudes = new ArrayList<>();
            for (int j = 0; j < network.units(); j++) {
                double[] unit = Arrays.copyOfRange(theta, j * network.width, (j + 1) * network.width + 1);
                unit[network.width] = theta[network.weights() + j];
                if (!(j > 0
                        && network.activation.homogeneous()
                        && absorb(unit, network.amplitudes[j], units, amplitudes))) {
                    units.add(unit);
                    amplitudes.add(network.amplitudes[j]);
                }
            }
            double[] kept = new double[units.size()];
            double[] fused = new double[units.size() * (network.width + 1)];
            for (int j = 0; j < kept.length; j++) {
                kept[j] = amplitudes.get(j);
                System.arraycopy(units.get(j), 0, fused, j * network.width, network.width);
                fused[kept.length * network.width + j] = units.get(j)[network.width];
            }
            return new Point(new WideNetwork(network.activation, network.width, kept), fused);
        }

        /** Adds a unit, whose bias comes last, into a twin. One that faces the other way leaves a·u to the line. */
        private static boolean absorb(double[] unit, double amplitude, List<double[]> units, List<Double> amplitudes) {
            int width = unit.length - 1;
            double length = Math.sqrt(Kernels.get().dot(unit, 0, unit, 0, width));
            for (int t = 1; t < units.size(); t++) {
                double[] twin = units.get(t);
                double twinLength = Math.sqrt(Kernels.get().dot(twin, 0, twin, 0, width));
                double cosine = Kernels.get().dot(unit, 0, twin, 0, width) / (length * twinLength);
                double gap = Math.abs(Math.signum(cosine) * unit[width] / length - twin[width] / twinLength);
                if (amplitude * amplitudes.get(t) > 0 && Math.abs(cosine) > TWIN_COSINE && gap < TWIN_GAP) {
                    Kernels.get().axpy(Math.signum(cosine), unit, 0, twin, 0, unit.length);
                    Kernels.get().axpy(cosine < 0 ? amplitude : 0, unit, 0, units.get(Network.LINE), 0, unit.length);
                    return true;
                }
            }
            return false;
        }
    }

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
    Fit added(Fit base, double[] theta, Function<double[], Ridge> index) {
        Fit fit = base;
        for (int j = 0; j < units(); j++) {
            Ridge term = index.apply(Arrays.copyOfRange(theta, j * width, (j + 1) * width));
            double bias = theta[weights() + j];
            fit = j == Network.LINE
                    ? Network.plusLine(fit, 1, term, bias)
                    : fit.plus(
                            activation.neuron(term.support(), term.weights(), bias, amplitudes[j]), Trainer.STEADYING);
        }
        return fit;
    }
}
