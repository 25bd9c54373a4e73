package io.github.indexfit.internal.inference;

import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.model.QuantileTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The quantiles of standardised residuals within bins of η, shrunk toward those of all rows. A bin keeps the share
 * 1 − (d / χ²)² of its difference, with d degrees of freedom, where χ² compares its counts between the pooled quantiles with chance.
 */
public final class ResidualQuantiles {
    private static final int FEW_BINS = 5;
    private static final int MANY_BINS = 10;
    private static final int LEAST_BIN_ROWS = 50;
    private static final int AMPLE_BIN_ROWS = 200;

    /** The pooled quantiles between which a bin's rows are counted. */
    private static final double[] CUTS = {0.05, 0.25, 0.75, 0.95};

    /** One bin is the most unusual of several, so on its own evidence it needs this many times its degrees of freedom. */
    private static final double LONE_BIN_PRICE = 2.5;

    /** A bin's own quantile counts in full if this many of its rows lie beyond it. */
    private static final double TAIL_ROWS = 2;

    private final double[] pooled;
    private final List<double[]> bins = new ArrayList<>();
    private final double[] knots;
    private final double[] shares;

    private ResidualQuantiles(double[] eta, double[] residuals, double designEffect) {
        pooled = Statistics.sorted(residuals);
        knots = fillBins(eta, residuals);
        double[] chiSquares = new double[knots.length];
        double total = 0;
        for (int k = 0; k < knots.length; k++) {
            chiSquares[k] = chiSquare(bins.get(k)) / designEffect;
            total += chiSquares[k];
        }
        shares = new double[knots.length];
        for (int k = 0; k < knots.length; k++) {
            shares[k] = Math.max(
                    kept(CUTS.length * knots.length, total), kept(LONE_BIN_PRICE * CUTS.length, chiSquares[k]));
        }
    }

    /** Each interval has equal tails, unless it must slide to hold 0, which is the prediction. */
    public static QuantileTable of(double[] eta, double[] residuals, double[] levels, double designEffect) {
        return new ResidualQuantiles(eta, residuals, designEffect).table(levels);
    }

    private QuantileTable table(double[] levels) {
        double[] lower = new double[levels.length * knots.length];
        double[] upper = new double[lower.length];
        for (int k = 0; k < knots.length; k++) {
            double[] bin = bins.get(k);
            double negative = shares[k] * shareBelow(bin, 0) + (1 - shares[k]) * shareBelow(pooled, 0);
            for (int l = 0; l < levels.length; l++) {
                double tail = (1 - levels[l]) / 2;
                double from = Math.max(negative - levels[l], Math.min(negative, tail));
                double to = from + levels[l];
                double own = shares[k] * Math.min(1, tail * bin.length / TAIL_ROWS);
                lower[l * knots.length + k] =
                        Math.min(0, own * quantile(bin, from) + (1 - own) * quantile(pooled, from));
                upper[l * knots.length + k] = Math.max(0, own * quantile(bin, to) + (1 - own) * quantile(pooled, to));
            }
        }
        return new QuantileTable(levels, knots, lower, upper);
    }

    /** Sorts each bin's residuals, and returns each bin's median η. Equal values of η share a bin. */
    private double[] fillBins(double[] eta, double[] residuals) {
        int rows = eta.length;
        int count =
                rows >= MANY_BINS * AMPLE_BIN_ROWS ? MANY_BINS : Math.max(1, Math.min(FEW_BINS, rows / LEAST_BIN_ROWS));
        double[] sorted = Statistics.sorted(eta);
        double[] tops = new double[count];
        double[][] members = new double[count][];
        int[] ends = new int[count + 1];
        for (int b = 0; b < count; b++) {
            tops[b] = sorted[(b + 1) * rows / count - 1];
            ends[b + 1] = Statistics.countBelow(sorted, Math.nextUp(tops[b]));
            members[b] = new double[ends[b + 1] - ends[b]];
        }
        int[] filled = new int[count];
        for (int i = 0; i < rows; i++) {
            int b = Statistics.countBelow(tops, eta[i]);
            members[b][filled[b]++] = residuals[i];
        }
        double[] medians = new double[count];
        for (int b = 0; b < count; b++) {
            if (filled[b] > 0) {
                medians[bins.size()] = sorted[(ends[b] + ends[b + 1]) / 2];
                bins.add(Statistics.sorted(members[b]));
            }
        }
        return Arrays.copyOf(medians, bins.size());
    }

    private double chiSquare(double[] bin) {
        double sum = 0;
        double seenBefore = 0;
        double expectedBefore = 0;
        for (int c = 0; c <= CUTS.length; c++) {
            double cut = c < CUTS.length ? quantile(pooled, CUTS[c]) : Double.POSITIVE_INFINITY;
            double seen = shareBelow(bin, cut) - seenBefore;
            double expected = shareBelow(pooled, cut) - expectedBefore;
            sum += expected > 1e-9 ? bin.length * (seen - expected) * (seen - expected) / expected : 0;
            seenBefore += seen;
            expectedBefore += expected;
        }
        return sum;
    }

    private static double kept(double price, double chiSquare) {
        return chiSquare > price ? 1 - price / chiSquare * price / chiSquare : 0;
    }

    private static double shareBelow(double[] sorted, double value) {
        return (double) Statistics.countBelow(sorted, value) / sorted.length;
    }

    /** The value of rank p (n + 1), below which a new value falls with chance p. */
    static double quantile(double[] sorted, double p) {
        double position = (p * (sorted.length + 1) - 1) / Math.max(1, sorted.length - 1);
        return Statistics.quantile(sorted, Math.max(0, Math.min(1, position)));
    }
}
