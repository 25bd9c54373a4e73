package io.github.indexfit.internal.model;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.feature.FeatureColumns;
import io.github.indexfit.internal.feature.Features;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.term.RowIndices;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * How much η varies between a category's levels, for rows that hold an average level: the levels' shares, where another
 * row has 0s and at most one 1.
 */
final class LevelSpread {
    private final FittedModel model;
    private final List<int[]> categories = new ArrayList<>();

    LevelSpread(FittedModel model) {
        this.model = model;
        FeatureColumns features = new FeatureColumns(model.schema());
        for (int c = 0; c < model.schema().columns().size(); c++) {
            if (model.schema().columns().get(c).kind() == Column.Kind.CATEGORY) {
                categories.add(features.featuresOf(c));
            }
        }
    }

    /** The standard deviation of η at a new level, for each row; 0 for a row of fitted levels. A gap is no average level. */
    double[] deviations(Block block) {
        double[] deviations = new double[block.rows()];
        for (int[] features : categories) {
            for (int i = 0; i < deviations.length; i++) {
                if (isAverage(block, i, features)) {
                    deviations[i] = Math.hypot(deviations[i], deviation(block, i, features));
                }
            }
        }
        return deviations;
    }

    private static boolean isAverage(Block block, int row, int[] features) {
        for (int at = block.start(row); features.length > 0 && at < block.start(row + 1); at++) {
            double share = block.values()[at];
            int k = block.feature(row, at) - features[0];
            if (share > 0 && share < 1 && k >= 0 && k < features.length) {
                return true;
            }
        }
        return false;
    }

    /** Over L levels the mean square is scaled by (L + 1) / (L − 1), as for a new draw beside a sample's mean. */
    private double deviation(Block block, int row, int[] features) {
        int levels = features.length + 1;
        Block filled = model.filled(block.select(new int[] {row}, 1, 0)).dense();
        RowIndices indices = new RowIndices(model.predictor(), Features.of(filled), 1);
        RowIndices.Column column = indices.column(features);
        double[] average = indices.predictor(indices.own());
        double[][] first = column.at(new double[features.length]);
        double[] changes = new double[levels];
        Arrays.setAll(
                changes,
                l -> Dense.distance(indices.predictor(l == 0 ? first : column.raised(first, l - 1, 1)), average));
        double rest = 1;
        double square = 0;
        for (int l = 1; l < levels; l++) {
            double share = Math.max(0, filled.x()[features[l - 1]]);
            square += share * changes[l] * changes[l];
            rest -= share;
        }
        square += Math.max(0, rest) * changes[0] * changes[0];
        return Math.sqrt(square * (levels + 1) / (levels - 1));
    }
}
