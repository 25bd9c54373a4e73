package io.github.indexfit.internal.single;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.SumPass;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Baselines;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;
import java.util.List;

/**
 * Ranks features one at a time, by how x and x² correlate with functions of the labels. The second finds the features
 * of an even link. It takes rows × features operations and forms no matrix of features by features.
 */
public final class Screening {
    private Screening() {}

    /** One score for each of these features, on the scale of χ². */
    public static double[] scores(Sample sample, int[] features, Loss loss) {
        double[] ranks = Statistics.ranks(Baselines.residuals(sample, new Predictor(0, List.of()), loss));
        double[] rising = new double[ranks.length];
        // The exponential score of the rank stresses the top of the labels, where an even link's features are large.
        Arrays.setAll(rising, i -> -Math.log((1 - ranks[i]) / 2 + 0.02));
        double[] falling = new double[ranks.length];
        Arrays.setAll(falling, i -> -Math.log((1 + ranks[i]) / 2 + 0.02));
        double[] scores = new double[features.length];
        int width = sample.width();
        int rows = sample.size();
        for (double[] transformed : List.of(ranks, rising, falling, Starts.legendre(ranks, 2))) {
            double mean = Statistics.mean(transformed);
            double deviation = Math.max(Statistics.deviation(transformed), 1e-12);
            double[] labels = new double[rows];
            Arrays.setAll(labels, i -> (transformed[i] - mean) / deviation);
            double[] sums = sample.relabelled(labels).run(new Sums(width));
            for (int c = 0; c < features.length; c++) {
                int k = features[c];
                double squareSpread = sums[3 * width + k] - sums[2 * width + k] * sums[2 * width + k] / rows;
                double even = squareSpread > 1e-6 * rows ? sums[width + k] * sums[width + k] / squareSpread : 0;
                scores[c] = Math.max(scores[c], Math.max(sums[k] * sums[k] / rows, even));
            }
        }
        return scores;
    }

    /** The {@code count} features with the highest scores, increasing. */
    public static int[] best(double[] scores, int[] features, int count) {
        int[] best = Dense.largest(scores, count);
        Arrays.setAll(best, k -> features[best[k]]);
        Arrays.sort(best);
        return best;
    }

    /** Σ y x, Σ y x², Σ x² and Σ x⁴ for every feature. */
    private record Sums(int width) implements SumPass {
        @Override
        public double[] start() {
            return new double[4 * width];
        }

        @Override
        public void add(double[] sums, Block block) {
            Kernels.get().accumulate(block.x(), 0, block.rows(), width, block.y(), sums);
            for (int i = 0; i < block.rows(); i++) {
                for (int k = 0; k < width; k++) {
                    double square = block.x()[i * width + k] * block.x()[i * width + k];
                    sums[width + k] += block.y()[i] * square;
                    sums[2 * width + k] += square;
                    sums[3 * width + k] += square * square;
                }
            }
        }
    }
}
