package io.github.indexfit.internal.network;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.SumPass;
import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.solve.Workspace;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;
import java.util.List;

/** Minus half the gradient of the loss of a {@link WideNetwork}, followed by the total loss, Σ score² and Σ curvature. */
record WideGradient(Expression link, Loss loss, double[] amplitudes, double[] byFeature, double[] biases)
        implements SumPass {
    private static final Predictor OFFSETS_ALONE = new Predictor(0, List.of());
    private static final ThreadLocal<double[][]> SCRATCH = ThreadLocal.withInitial(() -> new double[3][0]);

    static WideGradient at(Expression link, Loss loss, int width, double[] amplitudes, double[] theta) {
        int units = amplitudes.length;
        double[] byFeature = new double[width * units];
        for (int j = 0; j < units; j++) {
            for (int k = 0; k < width; k++) {
                byFeature[k * units + j] = theta[j * width + k];
            }
        }
        return new WideGradient(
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
            int length = Workspace.ROWS * biases.length;
            scratch[s] = scratch[s].length < length ? new double[length] : scratch[s];
        }
        for (int from = 0; from < block.rows(); from += Workspace.ROWS) {
            int count = Math.min(Workspace.ROWS, block.rows() - from);
            Workspace chunk = forward(block, from, count, scratch);
            chunk.weigh(loss, block, from, count);
            backward(sums, chunk, count, scratch[2]);
            sums[byFeature.length + biases.length] += loss.likelihood().total(block, from, count, chunk.eta);
            Kernels.get().crossProduct(block.x(), from, count, block.width(), scratch[2], biases.length, sums);
        }
    }

    /** Fills η, and the scratch arrays with each row's indices, activations and slopes. */
    private Workspace forward(Block block, int from, int count, double[][] scratch) {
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
        Workspace chunk = Workspace.of(OFFSETS_ALONE, block, from, count);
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
    private void backward(double[] sums, Workspace chunk, int count, double[] slopes) {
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
