package io.github.indexfit.internal.search;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Line;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A column cut into bins: a category's levels, or a number's quantiles.
 *
 * @param of each row's bin
 */
public record Bins(int[] of, int count) {
    /** At most {@code count} bins of about as many rows each. Equal values share one. */
    public static Bins ofQuantiles(double[] values, int count) {
        double[] sorted = Statistics.sorted(values);
        double[] edges = IntStream.range(1, count)
                .mapToDouble(b -> sorted[(int) ((long) b * sorted.length / count)])
                .distinct()
                .toArray();
        // An edge at the largest value would leave the last bin empty.
        edges[edges.length - 1] = Math.min(edges[edges.length - 1], Math.nextDown(sorted[sorted.length - 1]));
        int[] of = new int[values.length];
        Arrays.setAll(of, i -> Statistics.countBelow(edges, values[i]));
        return new Bins(of, edges.length + 1);
    }

    /** Bins of half a unit for a standardised feature, which need no sorting. The outer ones take the tails. */
    public static Bins ofSteps(double[] standardised) {
        int count = 10;
        int[] of = new int[standardised.length];
        for (int i = 0; i < of.length; i++) {
            of[i] = Math.max(0, Math.min(count - 1, (int) (2 * standardised[i] + count / 2.0)));
        }
        return new Bins(of, count);
    }

    /** A bin for each level of a category that these rows have. */
    public static Bins ofLevels(Sample rows, int[] levels) {
        double[] keys = rows.index(new IndexTerm(
                levels, IntStream.rangeClosed(1, levels.length).asDoubleStream().toArray(), new Line(1, 0)));
        double[] sorted = Statistics.sorted(keys);
        double rounding = 1e-9 * (sorted[sorted.length - 1] - sorted[0]);
        double[] edges = IntStream.range(1, sorted.length)
                .filter(i -> sorted[i] - sorted[i - 1] > rounding)
                .mapToDouble(i -> sorted[i - 1])
                .toArray();
        int[] of = new int[keys.length];
        Arrays.setAll(of, i -> Statistics.countBelow(edges, keys[i]));
        return new Bins(of, edges.length + 1);
    }

    /** The cells of two columns' bins. */
    Bins crossed(Bins other) {
        int[] cells = new int[of.length];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = of[i] * other.count + other.of[i];
        }
        return new Bins(cells, count * other.count);
    }

    /** Each bin's mean, shrunk as by {@code prior} more rows of 0. */
    public double[] means(double[] values, double prior) {
        double[] sums = new double[count];
        double[] rows = Dense.filled(count, prior);
        for (int i = 0; i < of.length; i++) {
            sums[of[i]] += values[i];
            rows[of[i]]++;
        }
        Arrays.setAll(sums, b -> rows[b] > 0 ? sums[b] / rows[b] : 0);
        return sums;
    }

    /**
     * Σ (Σ r)² / Σ r² over the bins, as a normal deviate by Wilson and Hilferty's cube root. Each bin has its own
     * variance, so uneven noise does not pass for an effect.
     */
    public double deviate(double[] residuals) {
        double[] sums = new double[count];
        double[] squares = new double[count];
        for (int i = 0; i < of.length; i++) {
            sums[of[i]] += residuals[i];
            squares[of[i]] += residuals[i] * residuals[i];
        }
        double statistic = 0;
        int degrees = 0;
        for (int b = 0; b < count; b++) {
            if (squares[b] > 0) {
                statistic += sums[b] * sums[b] / squares[b];
                degrees++;
            }
        }
        double variance = 2 / (9.0 * degrees);
        return degrees == 0 ? 0 : (Math.cbrt(statistic / degrees) - 1 + variance) / Math.sqrt(variance);
    }
}
