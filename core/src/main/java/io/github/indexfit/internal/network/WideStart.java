package io.github.indexfit.internal.network;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.RowHash;
import io.github.indexfit.internal.data.SumPass;
import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.linalg.Lanczos;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.link.Line;
import io.github.indexfit.internal.model.Ridge;
import io.github.indexfit.internal.model.RidgeSum;
import io.github.indexfit.internal.moment.Moments;
import io.github.indexfit.internal.optimize.Chunk;
import io.github.indexfit.internal.optimize.Fit;
import io.github.indexfit.internal.optimize.Loss;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;

/**
 * Trains a wide network from small random weights by proximal momentum steps with an L1 penalty. The penalty follows
 * the residual, as in the square-root lasso, so features leave and enter as the fit improves. This finds the features
 * of each neuron when there are fewer rows than weights, which screening features one at a time cannot.
 */
final class WideStart {
    private static final double MOMENTUM = 0.9;
    private static final double FIRST_SIZE = 0.1;
    private static final int POWER_STEPS = 6;

    /** A loss this many times the least so far means that the step is too long. */
    private static final double DIVERGED = 2;

    private final Activation activation;
    private final Sample sample;
    private final int[] features;
    private final Fit base;
    private final int width;
    private final double topEigenvalue;

    /** The neurons may use {@code features}, and fit what {@code base}, which has none, leaves over. */
    WideStart(Activation activation, Sample whole, int[] features, Fit base) {
        this.activation = activation;
        this.features = features;
        this.base = base;
        sample = whole.beyond(base.model()).columns(features);
        width = features.length;
        double[] start = new double[width];
        Arrays.setAll(start, k -> RowHash.uniform(0, k) - 0.3);
        UnaryOperator<double[]> covariance = v -> Moments.ofLabels(sample.relabelled(sample.project(v)), 1, 0);
        topEigenvalue = Math.max(
                1, Lanczos.extremes(covariance, start, POWER_STEPS).highest().value());
    }

    /**
     * @param neurons the width of the network
     * @param strength κ in the threshold κ · rms(score) · √(2 ln D / n)
     * @param mostWeights only this many of the largest weights are kept
     */
    Fit run(int neurons, double strength, int steps, int mostWeights, SplittableRandom random) {
        int units = neurons + 1;
        double[] amplitudes = new double[units];
        Arrays.setAll(
                amplitudes,
                j -> (j % 2 == 0 ? -1 : 1) * activation.unitAmplitude() * (activation.homogeneous() ? 1 : 0.5));
        // Unit j has its weights in row j of a units × width matrix, and the biases follow it. Unit 0 is linear.
        double[] theta = new double[units * (width + 1)];
        Arrays.setAll(theta, k -> FIRST_SIZE * random.nextGaussian() / Math.sqrt(width + 1.0));
        for (int j = 1; j < units && !activation.homogeneous(); j++) {
            // Without biases, the small neurons of an odd activation would be linear and could not part.
            theta[units * width + j] = random.nextDouble(-1, 1);
        }
        return fit(descend(theta, amplitudes, strength, steps), amplitudes, mostWeights);
    }

    private double[] descend(double[] start, double[] amplitudes, double strength, int steps) {
        int weights = amplitudes.length * width;
        int rows = sample.size();
        double[] theta = start;
        double[] ahead = start;
        double[] safe = start;
        double least = Double.POSITIVE_INFINITY;
        double caution = (1.5 + amplitudes.length / 4.0) * topEigenvalue;
        for (int step = 0; step < steps; step++) {
            double[] sums = sample.run(Gradient.at(activation.link(), base.loss(), width, amplitudes, ahead));
            double total = sums[theta.length];
            if (!(total <= DIVERGED * least + 1e-3 * rows) || !Double.isFinite(total)) {
                caution *= 2;
                theta = safe;
                ahead = safe;
                continue;
            }
            safe = total < least ? ahead : safe;
            least = Math.min(least, total);
            double rate = 1 / (caution * Math.max(sums[theta.length + 2], 0.05 * rows));
            double cut = rate * strength * Math.sqrt(sums[theta.length + 1] * 2 * Math.log(width + 1.0));
            double[] next = new double[theta.length];
            double[] nextAhead = new double[theta.length];
            for (int k = 0; k < next.length; k++) {
                double moved = ahead[k] + rate * sums[k];
                next[k] = k < weights ? Math.copySign(Math.max(0, Math.abs(moved) - cut), moved) : moved;
                nextAhead[k] = next[k] + MOMENTUM * (next[k] - theta[k]);
            }
            theta = next;
            ahead = nextAhead;
        }
        return theta;
    }

    private Fit fit(double[] theta, double[] amplitudes, int mostWeights) {
        int units = amplitudes.length;
        double[] sizes = new double[units * width];
        Arrays.setAll(sizes, k -> Math.abs(theta[k]));
        double cut = mostWeights < sizes.length ? Statistics.sorted(sizes)[sizes.length - 1 - mostWeights] : 0;
        Fit fit = base;
        for (int j = 0; j < units; j++) {
            double[] dense = new double[features[width - 1] + 1];
            for (int k = 0; k < width; k++) {
                dense[features[k]] = sizes[j * width + k] > cut ? theta[j * width + k] : 0;
            }
            Ridge index = Ridge.of(dense, new Line(1, 0));
            double bias = theta[units * width + j];
            fit = j == Network.LINE
                    ? Network.plusLine(fit, 1, index, bias)
                    : fit.plus(
                            activation.neuron(index.support(), index.weights(), bias, amplitudes[j]),
                            Trainer.STEADYING);
        }
        return fit;
    }

    /** Minus half the gradient of the loss, followed by the total loss, Σ score² and Σ curvature. */
    private record Gradient(Expression link, Loss loss, double[] amplitudes, double[] byFeature, double[] biases)
            implements SumPass {
        private static final RidgeSum OFFSETS_ALONE = new RidgeSum(0, List.of());
        private static final ThreadLocal<double[][]> SCRATCH = ThreadLocal.withInitial(() -> new double[3][0]);

        static Gradient at(Expression link, Loss loss, int width, double[] amplitudes, double[] theta) {
            int units = amplitudes.length;
            double[] byFeature = new double[width * units];
            for (int j = 0; j < units; j++) {
                for (int k = 0; k < width; k++) {
                    byFeature[k * units + j] = theta[j * width + k];
                }
            }
            return new Gradient(
                    link, loss, amplitudes, byFeature, Arrays.copyOfRange(theta, byFeature.length, theta.length));
        }

        @Override
        public double[] start() {
            return new double[byFeature.length + biases.length + 3];
        }

        @Override
        public void add(double[] sums, Block block) {
            double[][] scratch = SCRATCH.get();
            for (int s = 0; s < scratch.length; s++) {
                int length = Chunk.ROWS * biases.length;
                scratch[s] = scratch[s].length < length ? new double[length] : scratch[s];
            }
            for (int from = 0; from < block.rows(); from += Chunk.ROWS) {
                int count = Math.min(Chunk.ROWS, block.rows() - from);
                Chunk chunk = forward(block, from, count, scratch);
                chunk.weigh(loss, block, from, count);
                backward(sums, chunk, count, scratch[2]);
                sums[byFeature.length + biases.length] += loss.total(block, from, count, chunk.eta);
                Kernels.get().crossProduct(block.x(), from, count, block.width(), scratch[2], biases.length, sums);
            }
        }

        /** Fills η, and the scratch arrays with each row's indices, activations and slopes. */
        private Chunk forward(Block block, int from, int count, double[][] scratch) {
            int units = biases.length;
            double[] z = scratch[0];
            double[] values = scratch[1];
            Kernels.get().multiply(block.x(), from, count, block.width(), byFeature, units, z);
            for (int i = 0; i < count; i++) {
                for (int j = 0; j < units; j++) {
                    z[i * units + j] += biases[j];
                }
            }
            link.evaluate(z, count * units, values, scratch[2]);
            Chunk chunk = Chunk.of(OFFSETS_ALONE, block, from, count);
            for (int i = 0; i < count; i++) {
                double eta = z[i * units];
                for (int j = 1; j < units; j++) {
                    eta += amplitudes[j] * values[i * units + j];
                }
                chunk.eta[i] += eta;
            }
            return chunk;
        }

        /** Adds the biases' gradient and the last two sums, and turns the slopes into the rows' factors. */
        private void backward(double[] sums, Chunk chunk, int count, double[] slopes) {
            int units = biases.length;
            int at = byFeature.length;
            for (int i = 0; i < count; i++) {
                double score = chunk.score[i];
                slopes[i * units] = score;
                sums[at] += score;
                for (int j = 1; j < units; j++) {
                    double factor = slopes[i * units + j] * score * amplitudes[j];
                    slopes[i * units + j] = factor;
                    sums[at + j] += factor;
                }
                sums[at + units + 1] += score * score;
                sums[at + units + 2] += chunk.root[i] * chunk.root[i];
            }
        }
    }
}
