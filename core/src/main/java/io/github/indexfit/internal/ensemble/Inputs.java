package io.github.indexfit.internal.ensemble;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.sample.Units;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Knots;
import io.github.indexfit.internal.term.Line;
import io.github.indexfit.internal.term.Transform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns as the wide network and the kernel take them. Nothing here depends on the labels. */
public record Inputs(List<Scalar> scalars, List<Category> categories, boolean learnsTransforms) {
    private static final int AMPLE_ROWS = 8000;

    /** A rare flag is not stretched beyond this many units. */
    private static final double WIDEST_FLAG = 4;

    /**
     * A number or a flag.
     *
     * @param transform bounds a number; null for a flag that is 0 or 1 by construction
     * @param factor by which it is scaled after that
     */
    public record Scalar(int feature, @Nullable Transform transform, double factor) {
        /** Whether the transform has room to bend. */
        boolean bends() {
            return transform != null && !transform.isClamp();
        }
    }

    /**
     * A category of several features.
     *
     * @param shares each level's share of the rows
     * @param scale the standardised difference between a 1 and a 0
     */
    public record Category(int[] features, double[] shares, double scale) {
        /** Each row's level, as a position among the features. */
        int[] levels(Sample rows) {
            double[] positions =
                    IntStream.range(0, features.length).asDoubleStream().toArray();
            double mean = Dense.dot(positions, shares);
            return Arrays.stream(rows.index(new IndexTerm(features, positions, new Line(1, 0))))
                    .mapToInt(z -> (int) Math.round(z / scale + mean))
                    .toArray();
        }
    }

    public static Inputs of(Problem problem, Units units) {
        Sample rows = problem.all().first(AMPLE_ROWS);
        int intervals = Knots.intervals(problem.all().size());
        List<Scalar> scalars = new ArrayList<>();
        List<Category> categories = new ArrayList<>();
        for (int[] group : problem.roles().groups(problem.indexFeatures())) {
            if (group.length > 1) {
                categories.add(new Category(
                        group,
                        Arrays.stream(group).mapToDouble(k -> units.centre()[k]).toArray(),
                        units.scale()[group[0]]));
                continue;
            }
            double[] sorted = Statistics.sorted(rows.column(group[0]));
            double lowest = sorted[0];
            double highest = sorted[sorted.length - 1];
            int distinct = Statistics.distinct(sorted);
            if (distinct > 2) {
                scalars.add(new Scalar(group[0], Transform.softClip(group[0], sorted, intervals), 1));
            } else if (distinct == 2) {
                Transform clamp =
                        problem.roles().isNumber(group[0]) ? Transform.clamp(group[0], lowest, highest) : null;
                scalars.add(new Scalar(group[0], clamp, Math.min(1, WIDEST_FLAG / (highest - lowest))));
            }
        }
        return new Inputs(scalars, categories, problem.options().learnsTransforms());
    }

    /** All their features, increasing. */
    int[] features() {
        return IntStream.concat(
                        scalars.stream().mapToInt(Scalar::feature),
                        categories.stream().flatMapToInt(category -> Arrays.stream(category.features())))
                .sorted()
                .toArray();
    }

    List<Transform> transforms() {
        return scalars.stream()
                .flatMap(scalar -> Stream.ofNullable(scalar.transform()))
                .toList();
    }
}
