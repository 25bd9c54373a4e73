package io.github.indexfit.internal.network;

import io.github.indexfit.internal.data.RowHash;
import io.github.indexfit.internal.linalg.Lanczos;
import io.github.indexfit.internal.moment.Moments;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Baselines;
import io.github.indexfit.internal.solve.Fit;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;

/**
 * Trains a wide network from small random weights by proximal momentum steps with an L1 penalty. The penalty follows
 * the residual, as in the square-root lasso, so features leave and enter as the fit improves. This finds the features
 * of each neuron when there are fewer rows than weights, which screening features one at a time cannot.
 */
final class WideStart {
    private static final double MOMENTUM = 0.9;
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
        WideNetwork network = WideNetwork.of(activation, width, neurons);
        double[] theta = descend(network, network.start(random), strength, steps);
        Fit dense = network.added(base, theta, row -> Baselines.flat(features).withWeights(row));
        return Network.largest(dense, mostWeights, features);
    }

    private double[] descend(WideNetwork network, double[] start, double strength, int steps) {
        int weights = network.weights();
        int rows = sample.size();
        double[] theta = start;
        double[] ahead = start;
        double[] safe = start;
        double least = Double.POSITIVE_INFINITY;
        double caution = network.stiffness() * topEigenvalue;
        for (int step = 0; step < steps; step++) {
            double[] sums = sample.run(network.gradient(base.loss(), ahead));
            double total = sums[theta.length];
            if (!(total <= DIVERGED * least + 1e-3 * rows) || !Double.isFinite(total)) {
                caution *= 2;
                theta = safe;
                ahead = safe;
                continue;
            }
            safe = total < least ? ahead : safe;
            least = Math.min(least, total);
            double rate = 1 / (caution * network.curvature(sums, rows));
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
}
