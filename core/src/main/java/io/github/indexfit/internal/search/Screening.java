package io.github.indexfit.internal.search;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.MappedRows;
import io.github.indexfit.internal.data.SumPass;
import io.github.indexfit.internal.feature.Features;
import io.github.indexfit.internal.feature.Occupancy;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.sample.Sample;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/**
 * Ranks features one at a time, by how x and x² correlate with functions of the residuals' ranks. The second finds the
 * features of an even link. It takes rows × features operations and forms no matrix of features by features.
 */
public final class Screening {
    private Screening() {}

    /** One score for each of the problem's index features, on the scale of χ². */
    public static double[] scores(Sample sample, Problem problem) {
        double[] ranks = Statistics.ranks(Baselines.residuals(sample, problem.loss()));
        // An exponential score stresses one end of the labels, where an even link's features are large.
        DoubleUnaryOperator top = u -> -Math.log((1 - u) / 2 + 0.02);
        int[] features = problem.indexFeatures();
        int width = sample.width();
        int rows = sample.size();
        double[] scores = new double[features.length];
        double[] ones = Dense.filled(rows, 1);
        double[] squares = new MappedRows(sample.relabelled(ones), rows, width, block -> block.mapped((k, x) -> x * x))
                .run(new Sums(width));
        for (DoubleUnaryOperator transform : List.of(u -> u, u -> u * u, top, u -> top.applyAsDouble(-u))) {
            double[] labels = Dense.unit(
                    Statistics.centred(Arrays.stream(ranks).map(transform).toArray()));
            double[] sums = sample.relabelled(labels).run(new Sums(width));
            for (int c = 0; c < features.length; c++) {
                int k = features[c];
                double spread = squares[width + k] / rows - Math.pow(squares[k] / rows, 2);
                double even = spread > 1e-6 ? sums[width + k] * sums[width + k] / spread : 0;
                scores[c] = Math.max(scores[c], Math.max(sums[k] * sums[k], even));
            }
        }
        return scores;
    }

    /** The {@code count} index features that screen best, increasing. */
    public static int[] best(Sample sample, Problem problem, int count) {
        int[] features = problem.indexFeatures();
        return features.length <= count ? features : best(scores(sample, problem), features, count);
    }

    public static int[] best(double[] scores, int[] features, int count) {
        return Arrays.stream(Dense.largest(scores, count))
                .map(k -> features[k])
                .sorted()
                .toArray();
    }

    /** The index features that a dense index is first sought on: those that are not rare, if there are any. */
    public static int[] frequent(Sample sample, Problem problem) {
        int[] frequent = Occupancy.of(sample).common(problem.indexFeatures(), Threshold.RARE.get());
        return frequent.length > 0 ? frequent : problem.indexFeatures();
    }

    /** The most features that a new sparse term should start on: few enough that no single row shapes it. */
    public static int room(Sample rows) {
        double carried = rows.size() / Threshold.FEW_ROWS_PER_PARAMETER.get();
        return (int) Math.max(1, Math.min(Threshold.LAST_SHORTLIST.get(), carried / 2));
    }

    /** Σ y x and Σ y x² for every feature. */
    private record Sums(int width) implements SumPass {
        @Override
        public double[] start() {
            return new double[2 * width];
        }

        @Override
        public void add(double[] sums, Block block) {
            Features x = Features.of(block);
            x.crossProduct(block.rows(), block.y(), 1, sums);
            x.addSquares(0, block.rows(), new double[][] {block.y()}, sums, width);
        }
    }

    /**
     * These features, without the levels of a category that outnumbers the other columns and shows nothing in the residual. A
     * start would fit noise with them.
     */
    public static int[] withoutQuietLevels(Sample beyond, Problem problem, int[] features) {
        List<int[]> columns = problem.roles().groups(features);
        if (columns.stream().allMatch(column -> column.length <= columns.size())) {
            return features;
        }
        double[] residuals = Baselines.centredResiduals(beyond, problem.loss());
        int[] kept = columns.stream()
                .filter(column -> column.length <= columns.size()
                        || Bins.ofLevels(beyond, column).deviate(residuals) > Math.sqrt(Threshold.CLOSE.get()))
                .flatMapToInt(Arrays::stream)
                .sorted()
                .toArray();
        return kept.length > 0 ? kept : features;
    }
}
