package io.github.indexfit.internal.search.start;

import io.github.indexfit.internal.feature.Occupancy;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Lanczos;
import io.github.indexfit.internal.moment.ChowPca;
import io.github.indexfit.internal.moment.Moments;
import io.github.indexfit.internal.moment.PartialTrace;
import io.github.indexfit.internal.paper.PublishedSingleIndex;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Stage;
import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.kernels.Kernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;

/**
 * The start generators. Most take Hermite moments of transformed residuals: a function of y usually correlates with h₁
 * or h₂ of the index even when y itself does not, so the low degrees find most links from few rows.
 */
public final class Generators {
    private Generators() {}

    /** Least squares, and degrees 1 and 2 of the first three Legendre polynomials in the ranks. */
    public static List<Start> ranks(Residuals residuals) {
        List<String> names = List.of("ranks", "squared ranks", "cubed ranks");
        List<DoubleUnaryOperator> polynomials = List.of(u -> u, u -> u * u, u -> u * (5 * u * u - 3));
        List<Start> starts = new ArrayList<>(List.of(linear("least squares", residuals, residuals.values)));
        List<List<Start>> byDegree = residuals.white.workers().map(names.size(), k -> {
            double[] transformed =
                    Arrays.stream(residuals.ranks).map(polynomials.get(k)).toArray();
            return lowDegrees(names.get(k), residuals, transformed, transformed);
        });
        byDegree.forEach(starts::addAll);
        return starts;
    }

    /** For a given link, degree 1 of E[z | y] and degree 2 of (m − 1)/(m + 0.3), where m = E[z² | y]. */
    public static List<Start> inverted(Residuals residuals) {
        List<Start> starts = new ArrayList<>();
        for (LinkChannel channel : residuals.channels()) {
            double[] means = new double[residuals.values.length];
            double[] squares = new double[means.length];
            channel.moments(new double[means.length], 1, means, squares);
            Arrays.setAll(squares, i -> squares[i] + means[i] * means[i]);
            Arrays.setAll(squares, i -> (squares[i] - 1) / (squares[i] + 0.3));
            starts.addAll(lowDegrees("inverted link", residuals, means, squares));
        }
        return starts;
    }

    /** The partial traces of degrees 3 and 4. */
    public static List<Start> traces(Residuals residuals) {
        List<Start> starts = new ArrayList<>();
        for (int degree : new int[] {3, 4}) {
            for (double[] direction : PartialTrace.directions(residuals.labelled(residuals.clipped), degree, 0)) {
                starts.add(Start.of("partial trace, degree " + degree, direction));
            }
        }
        return starts;
    }

    /**
     * The published estimator at a given link's exponent, or else at each of these degrees. Above degree 2, tensor PCA
     * also runs on the clipped residuals.
     */
    public static StartGenerator published(int... degrees) {
        return residuals -> {
            List<Start> starts = new ArrayList<>();
            Sample rows = residuals.labelled(residuals.values);
            for (int degree : residuals.link == null
                    ? degrees
                    : new int[] {residuals.link.analysis().exponent()}) {
                if (residuals.affords(degree)) {
                    double[] direction = PublishedSingleIndex.direction(rows, degree, residuals.seed);
                    starts.add(new Start("published, degree " + degree, direction, true));
                }
                if (residuals.affords(degree) && degrees[0] > 2) {
                    double[] direction =
                            ChowPca.direction(residuals.labelled(residuals.clipped), degree, 0, residuals.seed);
                    starts.add(Start.of("clipped labels, degree " + degree, direction));
                }
            }
            return starts;
        };
    }

    /** The best of the features, each alone. A rare one has too few values to show a curve. */
    public static List<Start> features(Residuals residuals) {
        Sample rows = residuals.centred;
        int[] features = Occupancy.of(rows).common(Dense.range(rows.width()), Threshold.RARE.get());
        IntFunction<double[]> index = k -> Dense.scaled(Dense.unit(rows.column(features[k])), Math.sqrt(rows.size()));
        double[] scores = new double[features.length];
        rows.workers().forEach(scores.length, k -> scores[k] = residuals.binnedVariance(index.apply(k)));
        List<Start> starts = Arrays.stream(Dense.largest(scores, Threshold.MOST_ENTRANTS.count()))
                .mapToObj(k -> Start.of("one feature", residuals.whitening.along(index.apply(k))))
                .toList();
        return residuals.shortlist(starts, Threshold.FEW_ENTRANTS.count());
    }

    /** The best random blends of the earlier starts, whose span may hold much of a direction that none is near. */
    public static List<Start> blends(Residuals residuals) {
        SplittableRandom random = new SplittableRandom(residuals.seed + 1);
        int width = residuals.white.width();
        List<Start> blends = new ArrayList<>();
        while (blends.size() < Threshold.BLENDS_SCORED.count()) {
            double[] blend = new double[width];
            residuals.offered.forEach(
                    part -> Kernels.get().axpy(random.nextGaussian(), part.direction(), 0, blend, 0, width));
            blends.add(Start.of("blend", blend));
        }
        // Local optima multiply as rows get scarce, and then only the search on all of them has a chance.
        double scarcity = residuals.stage == Stage.WHOLE ? (double) width / residuals.white.size() : 0;
        double count = 2 * Threshold.FEW_ENTRANTS.get() + Threshold.BLENDS.get() * scarcity;
        return residuals.shortlist(blends, (int) Math.min(blends.size() / 4.0, count));
    }

    /** Degree 1 of one transform, and both extreme eigenvectors at degree 2 of another. */
    private static List<Start> lowDegrees(String name, Residuals residuals, double[] first, double[] second) {
        int steps = Threshold.LANCZOS_STEPS.count();
        double[] start = Dense.gaussian(residuals.white.width(), new SplittableRandom(residuals.seed));
        Lanczos.Extremes ends = Lanczos.extremes(Moments.secondOrder(residuals.labelled(second), steps), start, steps);
        return List.of(
                linear(name + ", degree 1", residuals, first),
                Start.of(name + ", degree 2, highest", ends.highest().vector()),
                Start.of(name + ", degree 2, lowest", ends.lowest().vector()));
    }

    private static Start linear(String name, Residuals residuals, double[] labels) {
        return Start.of(name, Moments.ofLabels(residuals.labelled(labels), 1, 0));
    }
}
