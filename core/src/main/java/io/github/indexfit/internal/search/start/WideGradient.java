package io.github.indexfit.internal.search.start;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.SumPass;
import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.feature.Features;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.kernels.Kernels;

/**
 * Minus half the gradient of the loss of a {@link WideDescent}, followed by the total loss, Σ score² and Σ curvature.
 *
 * @param byFeature the weights, as a features × units matrix
 */
record WideGradient(Expression link, Likelihood likelihood, double[] amplitudes, double[] byFeature, double[] biases)
        implements SumPass {
    @Override
    public double[] start() {
        return new double[byFeature.length + biases.length + 3];
    }

    /** A sample's blocks are small enough to stay in the cache between the two products. */
    @Override
    public void add(double[] sums, Block block) {
        int rows = block.rows();
        int units = biases.length;
        double[] z = new double[rows * units];
        double[] slopes = new double[z.length];
        Features x = Features.of(block);
        x.multiply(rows, byFeature, units, z);
        double[] eta = forward(block, z, slopes);
        double[] scores = new double[rows];
        double[] curvatures = new double[rows];
        likelihood.differentiate(block, 0, rows, eta, scores, curvatures);
        backward(scores, slopes, sums);
        x.crossProduct(rows, slopes, units, sums);
        sums[sums.length - 3] += likelihood.total(block, 0, rows, eta);
        sums[sums.length - 2] += Dense.dot(scores, scores);
        sums[sums.length - 1] += rows * Statistics.mean(curvatures);
    }

    /** Each row's η, from its indices. Overwrites those, and fills the activation's slopes. */
    private double[] forward(Block block, double[] z, double[] slopes) {
        int units = biases.length;
        double[] eta = new double[block.rows()];
        for (int i = 0; i < eta.length; i++) {
            Kernels.get().axpy(1, biases, 0, z, i * units, units);
            eta[i] = block.offset(i) + z[i * units];
        }
        link.evaluate(z, z.length, z, slopes);
        for (int i = 0; i < eta.length; i++) {
            eta[i] += Kernels.get().dot(amplitudes, 1, z, i * units + 1, units - 1);
        }
        return eta;
    }

    /** Turns the slopes into each row's factor for each unit, and adds the biases' gradient. */
    private void backward(double[] scores, double[] slopes, double[] sums) {
        int units = biases.length;
        for (int i = 0; i < scores.length; i++) {
            slopes[i * units] = 1;
            for (int j = 0; j < units; j++) {
                slopes[i * units + j] *= scores[i] * amplitudes[j];
                sums[byFeature.length + j] += slopes[i * units + j];
            }
        }
    }
}
