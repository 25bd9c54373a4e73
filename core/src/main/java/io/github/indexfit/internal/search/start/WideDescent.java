package io.github.indexfit.internal.search.start;

import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Lanczos;
import io.github.indexfit.internal.moment.Moments;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Supports;
import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.internal.search.network.Activation;
import io.github.indexfit.internal.search.network.Networks;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.term.Neuron;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;

/**
 * Trains a wide network from small random weights, by proximal momentum steps on batches of rows. Its L1 penalty
 * follows the residual, as in the square-root lasso, so features leave and enter as the fit improves. That finds each
 * neuron's features even with fewer rows than weights, which screening them one at a time cannot.
 *
 * <p>Output weights are fixed, with both signs. In the parameter vector, unit j has its weights in row j of a units ×
 * features matrix, and the biases follow. Unit 0 is linear.
 */
public final class WideDescent {
    private final Activation activation;
    private final Fit base;
    private final int[] features;
    private final Sample sample;
    private final List<Sample> batches;
    private final double topEigenvalue;
    private final double lasso;

    /**
     * The neurons may use {@code features}, and fit what the base leaves over.
     *
     * @param lasso κ in the threshold κ · rms(score) · √(2 ln d / n)
     */
    public WideDescent(Activation activation, Sample rows, int[] features, Fit base, double lasso) {
        this.activation = activation;
        this.features = features;
        this.base = base;
        this.lasso = lasso;
        sample = rows.beyond(base.model()).columns(features);
        // A batch's own curvature exceeds the sample's by its weights over its rows, so wider batches need more rows.
        batches = sample.batches(
                Math.max(Threshold.BATCH_ROWS.count(), Threshold.WIDE_NEURONS.count() * features.length / 2));
        Sample some = batches.get(0);
        UnaryOperator<double[]> covariance = v -> Moments.ofLabels(some.relabelled(some.project(v)), 1, 0);
        double[] start = Dense.gaussian(features.length, new SplittableRandom(0));
        topEigenvalue = Lanczos.extremes(covariance, start, Threshold.LANCZOS_STEPS.count())
                .highest()
                .value();
    }

    /** The base plus small random neurons. */
    public Fit random(int neurons, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double size = Threshold.FIRST_SIZE.get() / Math.sqrt(features.length + 1.0);
        Fit fit = base;
        for (int j = 0; j < neurons; j++) {
            // Without biases, the small neurons of an odd activation would be linear and could not part.
            double bias = activation.homogeneous() ? size * random.nextGaussian() : random.nextDouble(-1, 1);
            double[] weights = Dense.scaled(Dense.gaussian(features.length, random), size);
            fit = fit.plus(
                    activation.neuron(features, weights, bias, (j % 2 == 0 ? 1 : -1) * activation.unitAmplitude()),
                    Networks.STEADYING);
        }
        return fit;
    }

    /** The network after that many steps; still to be solved. */
    public Fit trained(Fit network, int steps) {
        int units = network.terms().size();
        int width = features.length;
        double[] amplitudes = new double[units];
        double[] theta = new double[units * (width + 1)];
        for (int j = 0; j < units; j++) {
            System.arraycopy(network.term(j).withSupport(features).weights(), 0, theta, j * width, width);
            amplitudes[j] = j == Networks.LINE ? 1 : Neuron.of(network.term(j)).amplitude();
            theta[units * width + j] = j == Networks.LINE
                    ? network.model().intercept() - base.model().intercept()
                    : Neuron.of(network.term(j)).bias();
        }
        theta = descend(theta, amplitudes, steps);
        Fit fit = base;
        for (int j = 0; j < units; j++) {
            double[] row = Arrays.copyOfRange(theta, j * width, (j + 1) * width);
            double bias = theta[units * width + j];
            fit = j == Networks.LINE
                    ? Networks.plusLine(fit, 1, Supports.flat(features).withWeights(row), bias)
                    : fit.plus(activation.neuron(features, row, bias, amplitudes[j]), Networks.STEADYING);
        }
        return fit;
    }

    private double[] descend(double[] start, double[] amplitudes, int steps) {
        int weights = amplitudes.length * features.length;
        Likelihood likelihood = base.loss().likelihood();
        double[] theta = start;
        double[] ahead = start;
        double[] safe = start;
        double[] least = new double[batches.size()];
        Arrays.fill(least, Double.POSITIVE_INFINITY);
        // About the loss's greatest curvature in the parameters, over its curvature in η. Half the ReLUs are on.
        double stiffness = (1.5 + amplitudes.length / 4.0) * Math.max(1, topEigenvalue);
        for (int step = 0; step < steps; step++) {
            int b = step % batches.size();
            int rows = batches.get(b).size();
            double[] byFeature = new double[weights];
            for (int k = 0; k < weights; k++) {
                byFeature[k % features.length * amplitudes.length + k / features.length] = ahead[k];
            }
            double[] biases = Arrays.copyOfRange(ahead, weights, ahead.length);
            double[] sums =
                    batches.get(b).run(new WideGradient(activation.link(), likelihood, amplitudes, byFeature, biases));
            double total = sums[theta.length];
            double limit = Threshold.RUNAWAY.get() * (least[b] + Threshold.NEGLIGIBLE.get() * rows);
            if (!Double.isFinite(total) || total > limit) {
                stiffness *= 2;
                theta = safe;
                ahead = safe;
                continue;
            }
            safe = total < least[b] ? ahead : safe;
            least[b] = Math.min(least[b], total);
            // Steps fade at the end, which averages the batches' noise out. A flat loss must not lengthen them.
            double fading = batches.size() == 1 ? 1 : Math.min(1, 3.0 * (steps - step) / steps);
            double rate = fading / (stiffness * Math.max(sums[theta.length + 2], 0.05 * rows));
            double noise = sums[theta.length + 1] * rows / sample.size();
            double cut = rate * lasso * Math.sqrt(noise * 2 * Math.log(features.length + 1.0));
            double[] next = new double[theta.length];
            double[] nextAhead = new double[theta.length];
            for (int k = 0; k < next.length; k++) {
                double moved = ahead[k] + rate * sums[k];
                next[k] = k < weights ? Math.copySign(Math.max(0, Math.abs(moved) - cut), moved) : moved;
                nextAhead[k] = next[k] + Threshold.MOMENTUM.get() * (next[k] - theta[k]);
            }
            theta = next;
            ahead = nextAhead;
        }
        return theta;
    }
}
