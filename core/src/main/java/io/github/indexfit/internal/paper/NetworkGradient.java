package io.github.indexfit.internal.paper;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.RaggedSumPass;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.kernels.Kernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A plain network's loss and gradient, from one pass whose time follows the weights kept.
 *
 * @param loss the mean squared error
 * @param gradient that of half the loss: for neuron j, (1/K) mean (f(x) − y) 1[wⱼ·x &gt; 0] x on its inputs
 */
public record NetworkGradient(double loss, double[][] gradient) {
    private static final int CHUNK = 256;

    /** A neuron with at least one in this many features runs faster on the dense kernels. */
    private static final int DENSE_FROM = 6;

    public static NetworkGradient at(PlainNetwork network, Rows rows) {
        int neurons = network.neurons();
        List<IndexTerm> terms = new ArrayList<>();
        for (IndexTerm term : network.model().terms()) {
            terms.add(term.support().length * DENSE_FROM >= rows.width() ? widened(term, rows.width()) : term);
        }
        double[][] sums = rows.run(new Sums(terms));
        double share = sums[neurons][1] > 0 ? 1 / sums[neurons][1] : 0;
        double[][] gradient = new double[neurons][];
        for (int j = 0; j < neurons; j++) {
            int[] inputs = network.inputs()[j];
            gradient[j] = new double[inputs.length];
            for (int k = 0; k < inputs.length; k++) {
                gradient[j][k] = sums[j][sums[j].length == inputs.length ? k : inputs[k]] * share / neurons;
            }
        }
        return new NetworkGradient(sums[neurons][0] * share, gradient);
    }

    private static IndexTerm widened(IndexTerm term, int width) {
        return new IndexTerm(Dense.range(width), term.dense(width), term.curve());
    }

    /** A gradient for each neuron, then the squared error and the total weight. */
    private record Sums(List<IndexTerm> terms) implements RaggedSumPass {
        @Override
        public double[][] start() {
            double[][] sums = new double[terms.size() + 1][2];
            for (int j = 0; j < terms.size(); j++) {
                sums[j] = new double[terms.get(j).support().length];
            }
            return sums;
        }

        @Override
        public void add(double[][] sums, Block block) {
            int neurons = terms.size();
            double[][] gates = new double[neurons][Math.min(CHUNK, block.rows())];
            double[] values = new double[Math.min(CHUNK, block.rows())];
            double[] errors = new double[Math.min(CHUNK, block.rows())];
            for (int from = 0; from < block.rows(); from += CHUNK) {
                int count = Math.min(CHUNK, block.rows() - from);
                Arrays.fill(errors, 0);
                for (int j = 0; j < neurons; j++) {
                    Predictor.index(terms.get(j), block.x(), from, count, block.width(), values);
                    PlainNetwork.RELU.evaluate(values, count, values, gates[j]);
                    Kernels.get().axpy(1, values, 0, errors, 0, count);
                }
                for (int i = 0; i < count; i++) {
                    double error = errors[i] / neurons - block.y()[from + i];
                    errors[i] = block.weight(from + i) * error;
                    sums[neurons][0] += errors[i] * error;
                    sums[neurons][1] += block.weight(from + i);
                }
                for (int j = 0; j < neurons; j++) {
                    multiply(gates[j], count, errors);
                    accumulate(terms.get(j).support(), block, from, count, gates[j], sums[j]);
                }
            }
        }

        private static void multiply(double[] gates, int count, double[] errors) {
            for (int i = 0; i < count; i++) {
                gates[i] *= errors[i];
            }
        }

        private static void accumulate(int[] inputs, Block block, int from, int count, double[] r, double[] sum) {
            int width = block.width();
            double[] x = block.x();
            if (inputs.length == width) {
                Kernels.get().accumulate(x, from, count, width, r, sum);
                return;
            }
            for (int i = 0; i < count; i++) {
                for (int k = 0; k < inputs.length; k++) {
                    sum[k] += r[i] * x[(from + i) * width + inputs[k]];
                }
            }
        }
    }
}
