package io.github.indexfit.internal.search;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.penalty.GridPrior;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the search knows of the columns behind the features.
 *
 * @param categories the features of each category that has several, increasing
 * @param numbers the features that hold a numeric column's values, increasing
 * @param smooth those of the numbers that get an additive curve
 * @param grid the smooth prior of features that stand for waves on a grid; null if there are none
 */
public record ColumnRoles(
        List<int[]> categories,
        int[] numbers,
        int[] smooth,
        @Nullable GridPrior grid) {
    /** Every feature is a number. */
    public static ColumnRoles numbers(int width) {
        return new ColumnRoles(List.of(), Dense.range(width), new int[0], null);
    }

    /** The features in groups, one for each category and one for each other feature, in the order of their first. */
    public List<int[]> groups(int[] features) {
        BitSet left = new BitSet();
        Arrays.stream(features).forEach(left::set);
        List<int[]> groups = new ArrayList<>();
        for (int[] levels : categories) {
            int[] present = Arrays.stream(levels).filter(left::get).toArray();
            if (present.length > 0) {
                Arrays.stream(present).forEach(left::clear);
                groups.add(present);
            }
        }
        left.stream().forEach(feature -> groups.add(new int[] {feature}));
        groups.sort(Comparator.comparingInt(group -> group[0]));
        return groups;
    }

    public boolean isOnGrid(int feature) {
        return grid != null && grid.frequencies(feature).length > 0;
    }

    public boolean isNumber(int feature) {
        return Arrays.binarySearch(numbers, feature) >= 0;
    }
}
