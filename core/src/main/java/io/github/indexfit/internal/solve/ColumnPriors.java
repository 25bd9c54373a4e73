package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.penalty.GridPrior;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The precisions that belong to columns, and that all terms share.
 *
 * @param groups for each feature, the group whose relevance it has; −1, or no entry, for none
 * @param precisions for each group, the factor on its weights' ridge in every term. An idle column learns a large one
 * @param roughness the precision of each transform, by feature
 * @param grid the smooth prior that takes the place of the ridges on the weights; null if there is none
 */
public record ColumnPriors(
        int[] groups,
        double[] precisions,
        Map<Integer, Double> roughness,
        @Nullable GridPrior grid) {
    public static final ColumnPriors NONE = over(new int[0]);

    /** Before anything is learned. */
    public static ColumnPriors over(int[] groups) {
        double[] ones = Dense.filled(Arrays.stream(groups).max().orElse(-1) + 1, 1);
        return new ColumnPriors(groups, ones, Map.of(), null);
    }

    public ColumnPriors withGrid(@Nullable GridPrior smooth) {
        return new ColumnPriors(groups, precisions, roughness, smooth);
    }

    int groupOf(int feature) {
        return feature < groups.length ? groups[feature] : -1;
    }

    /** The factor on a feature's ridge. */
    public double precisionOf(int feature) {
        return groupOf(feature) < 0 ? 1 : precisions[groups[feature]];
    }

    double roughnessOf(int feature) {
        return roughness.getOrDefault(feature, 1.0);
    }
}
