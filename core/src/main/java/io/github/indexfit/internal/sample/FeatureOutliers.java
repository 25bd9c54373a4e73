package io.github.indexfit.internal.sample;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.MappedRows;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.feature.Occupancy;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import java.util.Arrays;

/**
 * Tells rows whose features are outlying: D = Σ ((x − median) / spread)² lies far beyond the other rows' D. Medians and
 * spreads come from quantiles, which a tenth of bad rows cannot move far.
 *
 * @param features those that count, each with a median and a scale. The rare features of sparse rows have no quantiles to go by
 */
public record FeatureOutliers(int[] features, double[] medians, double[] scale, double limit)
        implements MappedRows.Rewrite {
    private static final int ENOUGH_ROWS = 1500;

    /** How many times the D of all but 15% of the rows is outlying. */
    private static final double BEYOND = 8;

    public static FeatureOutliers of(Sample whole) {
        Sample sample = whole.first(ENOUGH_ROWS);
        int[] features = Occupancy.of(sample).common(Dense.range(sample.width()), Occupancy.COMMON);
        int width = features.length;
        double[] medians = new double[width];
        double[] scale = new double[width];
        int counted = 0;
        for (int k = 0; k < width; k++) {
            double[] sorted = Statistics.sorted(sample.column(features[k]));
            medians[k] = Statistics.quantile(sorted, 0.5);
            // The longer side counts, so that a skewed feature's tail is not taken for errors. Φ(1.15) = 7/8.
            double side = Math.max(
                    Statistics.quantile(sorted, 0.875) - medians[k], medians[k] - Statistics.quantile(sorted, 0.125));
            double spread = Math.max(side / 1.15, Statistics.typicalDistance(sorted));
            scale[k] = spread > 0 ? 1 / spread : 0;
            counted += spread > 0 ? 1 : 0;
        }
        double[] distances = Statistics.sorted(new FeatureOutliers(features, medians, scale, 0).distances(sample));
        // A χ² with k degrees of freedom passes k + 2√(kt) + 2t with probability below exp(−t); here t = 12.
        double gaussian = counted + 2 * Math.sqrt(12.0 * counted) + 24;
        double empirical = BEYOND * Statistics.quantile(distances, 0.85);
        return new FeatureOutliers(features, medians, scale, Math.max(gaussian, empirical));
    }

    /** Each row's D. */
    public double[] distances(Sample sample) {
        return sample.gather((block, out) -> Arrays.setAll(out, i -> distance(block, i)));
    }

    private double distance(Block block, int i) {
        double sum = 0;
        for (int k = 0; k < medians.length; k++) {
            double z = (block.value(i, features[k]) - medians[k]) * scale[k];
            sum += z * z;
        }
        return sum;
    }

    /** The rows, with weight 0 on those beyond the fence. */
    public Rows trim(Rows rows) {
        return new MappedRows(rows, rows.count(), rows.width(), this);
    }

    @Override
    public Block apply(Block block) {
        double[] weights = new double[block.rows()];
        Arrays.setAll(weights, i -> distance(block, i) <= limit ? block.weight(i) : 0);
        return block.withWeights(weights);
    }
}
