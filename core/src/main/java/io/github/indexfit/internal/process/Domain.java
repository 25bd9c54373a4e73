package io.github.indexfit.internal.process;

import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.joint.Metric;
import io.github.indexfit.internal.term.Transform;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The features of a process, increasing, and the ranges that are scaled to [0, 1]. Those must hold every row.
 *
 * @param bounded whether a feature is a number, and so is held near its range
 * @param bends whether it may be warped
 */
public record Domain(int[] features, double[] lowest, double[] widths, boolean[] bounded, boolean[] bends) {
    /** For the features that vary on these rows. Nothing depends on the labels. */
    public static Domain of(Sample rows, int[] offered, IntPredicate isNumber, boolean warps) {
        int[] features = Arrays.stream(offered)
                .filter(k -> Statistics.distinct(rows.column(k)) > 1)
                .toArray();
        int count = features.length;
        Domain domain =
                new Domain(features, new double[count], new double[count], new boolean[count], new boolean[count]);
        for (int k = 0; k < count; k++) {
            double[] sorted = Statistics.sorted(rows.column(features[k]));
            domain.lowest[k] = sorted[0];
            domain.widths[k] = sorted[sorted.length - 1] - sorted[0];
            domain.bounded[k] = isNumber.test(features[k]);
            domain.bends[k] = warps && domain.bounded[k] && Statistics.distinct(sorted) > 2;
        }
        return domain;
    }

    /** The rows' features in [0, 1], row-major. */
    double[] scaled(Sample rows) {
        int count = features.length;
        double[] unit =
                rows.stacked(count, block -> block.columns(features).dense().x());
        Arrays.setAll(unit, at -> (unit[at] - lowest[at % count]) / widths[at % count]);
        return unit;
    }

    /** The warps and bounds, as a model applies them. */
    List<Transform> transforms(Hyperparameters settings) {
        return IntStream.range(0, features.length)
                .filter(k -> bounded[k])
                .mapToObj(k -> bends[k]
                        ? settings.warp(k).transform(features[k], lowest[k], widths[k])
                        : Warp.clamp(features[k], lowest[k], widths[k]))
                .toList();
    }

    /** The indices of the features as those transforms leave them. */
    Metric metric(Hyperparameters settings) {
        double[] weights = settings.metric();
        Arrays.setAll(weights, at -> weights[at] / (bends[at % features.length] ? 1 : widths[at % features.length]));
        return new Metric(features, weights);
    }
}
