package io.github.indexfit.internal.single;

import io.github.indexfit.internal.data.RowHash;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Lanczos;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.moment.ChowPca;
import io.github.indexfit.internal.moment.Moments;
import io.github.indexfit.internal.moment.PartialTrace;
import io.github.indexfit.internal.paper.PublishedSingleIndex;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.kernels.Kernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Directions from Hermite moments of transformed labels. A function of y usually correlates with h₁ or h₂ of the index
 * even when y itself does not, so the low degrees find most links from few rows.
 */
final class Starts {
    private static final int LANCZOS_STEPS = 40;
    private static final int BINS = 14;
    private static final double SAME_START = 0.98;

    private final Sample white;
    private final double[] labels;
    private final double[] ranks;
    private final double[] clipped;
    private final long seed;

    /** Needs whitened features. */
    Starts(Sample white, double[] labels, long seed) {
        this.white = white;
        this.labels = labels;
        this.ranks = Statistics.ranks(labels);
        this.seed = seed;
        double[] sorted = Statistics.sorted(labels);
        double low = Statistics.quantile(sorted, 0.02);
        double high = Statistics.quantile(sorted, 0.98);
        // Gross errors may be many more than 2%, so the limits also stay within reach of the quartiles.
        double reach = Statistics.quartileSpread(sorted) > 0 ? 5 * Statistics.quartileSpread(sorted) : high - low;
        double floor = Math.max(low, Statistics.quantile(sorted, 0.5) - reach);
        double ceiling = Math.min(high, Statistics.quantile(sorted, 0.5) + reach);
        clipped = new double[labels.length];
        Arrays.setAll(clipped, i -> Math.max(floor, Math.min(ceiling, labels[i])));
    }

    /** Legendre's polynomial of this degree, from 1 to 3, in the labels' ranks. */
    static double[] legendre(double[] ranks, int degree) {
        double[] values = new double[ranks.length];
        for (int i = 0; i < values.length; i++) {
            double u = ranks[i];
            values[i] = degree == 1 ? u : degree == 2 ? u * u : u * (5 * u * u - 3);
        }
        return values;
    }

    /** Least squares, and degrees 1 and 2 of three functions of the ranks. */
    List<Start> fromRanks() {
        List<Start> starts = new ArrayList<>(List.of(linear("least squares", labels)));
        for (List<Start> some : white.workers().map(3, k -> {
            String name = k == 0 ? "ranks" : k == 1 ? "squared ranks" : "cubed ranks";
            return lowDegrees(name, legendre(ranks, k + 1), legendre(ranks, k + 1));
        })) {
            starts.addAll(some);
        }
        return starts;
    }

    /** Degree 1 of one transform, and both extreme eigenvectors at degree 2 of another. */
    List<Start> lowDegrees(String name, double[] first, double[] second) {
        double[] moment = Moments.ofLabels(centred(second), 2, 0);
        Lanczos.Extremes extremes = Lanczos.extremes(
                v -> Dense.times(moment, v),
                Dense.gaussian(white.width(), new SplittableRandom(seed)),
                Math.min(white.width(), LANCZOS_STEPS));
        return List.of(
                linear(name + ", degree 1", first),
                new Start(name + ", degree 2, highest", extremes.highest().vector()),
                new Start(name + ", degree 2, lowest", extremes.lowest().vector()));
    }

    private Start linear(String name, double[] transformed) {
        return new Start(name, Dense.unit(Moments.ofLabels(centred(transformed), 1, 0)));
    }

    private Sample centred(double[] values) {
        double mean = Statistics.mean(values);
        double[] centred = new double[values.length];
        Arrays.setAll(centred, i -> values[i] - mean);
        return white.relabelled(centred);
    }

    /** The published estimator at one degree, on the labels as they are. */
    Start published(int degree) {
        return new Start("published, degree " + degree, PublishedSingleIndex.direction(centred(labels), degree, seed));
    }

    /** Partial traces at degree 3 or 4 and, if {@code unfold}, tensor PCA, on the clipped labels. */
    List<Start> highDegree(int degree, boolean unfold) {
        Sample rows = centred(clipped);
        List<Start> starts = new ArrayList<>();
        if (degree <= 4) {
            for (double[] direction : PartialTrace.directions(rows, degree, 0)) {
                starts.add(new Start("partial trace, degree " + degree, direction));
            }
        }
        if (unfold) {
            starts.add(new Start("clipped labels, degree " + degree, ChowPca.direction(rows, degree, 0, seed)));
        }
        return starts;
    }

    /**
     * The best of many random directions. With few features this finds links that oscillate too fast for any low
     * degree.
     */
    List<Start> scouted(int tries, int count) {
        SplittableRandom random = new SplittableRandom(seed + 1);
        List<Start> starts = new ArrayList<>();
        for (int t = 0; t < tries; t++) {
            starts.add(new Start("random", Dense.unit(Dense.gaussian(white.width(), random))));
        }
        return shortlist(starts, count);
    }

    /** The best quarter of some random combinations of other starts. Each round draws different ones. */
    List<Start> blends(List<Start> parts, int count, int round) {
        SplittableRandom random = new SplittableRandom(RowHash.of(seed, round));
        List<Start> blends = new ArrayList<>();
        for (int b = 0; b < 4 * count; b++) {
            double[] blend = new double[white.width()];
            for (Start part : parts) {
                Kernels.get().axpy(random.nextGaussian(), part.direction(), 0, blend, 0, blend.length);
            }
            blends.add(new Start("blend", Dense.unit(blend)));
        }
        return shortlist(blends, count);
    }

    /** At most {@code count} distinct starts, those with the largest variance of the labels between bins of the index. */
    List<Start> shortlist(List<Start> starts, int count) {
        double[] scores = new double[starts.size()];
        white.workers()
                .forEach(
                        scores.length,
                        s -> scores[s] =
                                binnedVariance(white.project(starts.get(s).direction())));
        List<Start> kept = new ArrayList<>();
        for (int s : Dense.largest(scores, scores.length)) {
            boolean repeats = false;
            for (Start better : kept) {
                repeats |= Math.abs(Dense.dot(better.direction(), starts.get(s).direction())) > SAME_START;
            }
            if (!repeats && kept.size() < count) {
                kept.add(starts.get(s));
            }
        }
        return kept;
    }

    private double binnedVariance(double[] z) {
        double[] sums = new double[BINS];
        int[] counts = new int[BINS];
        for (int i = 0; i < z.length; i++) {
            int bin = Math.max(0, Math.min(BINS - 1, (int) (3 * z[i] + BINS / 2.0)));
            sums[bin] += clipped[i];
            counts[bin]++;
        }
        double between = 0;
        for (int bin = 0; bin < BINS; bin++) {
            between += sums[bin] * sums[bin] / Math.max(1, counts[bin]);
        }
        return between;
    }
}
