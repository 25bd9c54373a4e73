package io.github.indexfit.internal.diagnostic;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.likelihood.Output;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.RowDerivatives;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalDouble;

/**
 * Looks for correlation between the residuals of nearby rows. Sorting alone causes some: by the response always, and by
 * a feature wherever the model misses a little. So the residuals' trend in every sorted column is taken out first.
 */
public final class SerialDependence {
    private static final int LEAST_ROWS = 30;
    private static final int MOST_ROWS = 3000;
    private static final int MOST_NUMBERS = 1 << 18;
    private static final int ROWS_OF_A_WIDE_TABLE = 300;

    /** The lags that are pooled: the first alone, and enough to show a slow drift under much noise. */
    private static final int[] REACHES = {1, 16};

    /** Both statistics stay below this many standard errors in all but about 1 of 1,000 tables of independent rows. */
    private static final double SIGNIFICANT = 3.3;

    /** A smaller correlation at lag 1 changes a standard error by 15% at most. */
    private static final double MATERIAL = 0.15;

    /** A column is sorted if it falls, or rises, less than this share as often as it would in random order. */
    private static final double SORTED = 0.35;

    /** If the trends leave less than this share of the residuals, what is left is their own error. */
    private static final double ALL_TREND = 1e-3;

    private static final int MOST_PIECES = 12;
    private static final int ROWS_PER_PIECE = 25;
    private static final int MOST_TRENDS = 200;

    private SerialDependence() {}

    /**
     * The residuals' mean correlation over the shortest reach at which it is both significant and material. It reads the
     * first rows, in one pass, and is empty too if they are in the order of the response, or if so many columns are sorted
     * that their trends cannot be taken out.
     */
    public static OptionalDouble correlation(Rows rows, Fit fit) {
        int wanted = Math.min(MOST_ROWS, Math.max(ROWS_OF_A_WIDE_TABLE, MOST_NUMBERS / Math.max(1, rows.width())));
        List<double[]> series = series(FirstStretch.of(rows, wanted), fit);
        int count = series.size();
        if (count < LEAST_ROWS || reversals(column(series, 1)) == 0) {
            return OptionalDouble.empty();
        }
        double[] residuals = column(series, 0);
        if (dependence(Statistics.centred(residuals)).isEmpty()) {
            return OptionalDouble.empty();
        }
        List<double[]> trends = new ArrayList<>();
        for (int k = 1; k < series.get(0).length; k++) {
            double[] column = column(series, k);
            if (isSorted(column)) {
                trends.add(Statistics.centred(column));
                trends.addAll(Trend.basis(column, Math.max(2, Math.min(MOST_PIECES, count / ROWS_PER_PIECE))));
            }
        }
        if (trends.size() > Math.min(MOST_TRENDS, count / 2)) {
            return OptionalDouble.empty();
        }
        double[] rest = Projection.unweighted(trends, count).residuals(residuals);
        return Dense.dot(rest, rest) > ALL_TREND * Dense.dot(residuals, residuals)
                ? dependence(rest)
                : OptionalDouble.empty();
    }

    /** For each row: its first output's Pearson residual, its response, and all else that a file may be sorted by. A run of equal rows counts once. */
    private static List<double[]> series(List<Block> blocks, Fit fit) {
        int[] stored = storedFeatures(blocks);
        int width = stored.length;
        List<double[]> series = new ArrayList<>();
        for (Block block : blocks) {
            double[] x = block.columns(stored).dense().x();
            Output output = fit.loss().likelihood().outputs().get(0);
            double[] eta = output.predictor(fit.model().evaluate(block));
            RowDerivatives scores = RowDerivatives.of(output.labelled(block), eta, output.likelihood());
            for (int i = 0; i < eta.length; i++) {
                double residual = scores.scores()[i] / Math.sqrt(scores.curvatures()[i]);
                double[] lead = {residual, block.y()[i], eta[i], block.weight(i), block.offset(i)};
                double[] row = Arrays.copyOf(lead, lead.length + width);
                System.arraycopy(x, i * width, row, lead.length, width);
                if (series.isEmpty() || !Arrays.equals(row, series.get(series.size() - 1))) {
                    series.add(row);
                }
            }
        }
        return series;
    }

    /** The others are constant on these rows. */
    private static int[] storedFeatures(List<Block> blocks) {
        BitSet stored = new BitSet();
        for (Block block : blocks) {
            for (int i = 0; i < block.rows(); i++) {
                for (int at = block.start(i); at < block.start(i + 1); at++) {
                    stored.set(block.feature(i, at));
                }
            }
        }
        return stored.stream().toArray();
    }

    private static double[] column(List<double[]> series, int k) {
        return series.stream().mapToDouble(row -> row[k]).toArray();
    }

    /** Also true of a second sort key, which starts anew only where the first changes, and of a sorted category's levels. */
    private static boolean isSorted(double[] column) {
        double[] sorted = Statistics.sorted(column);
        double atRandom = 0;
        for (double value : sorted) {
            atRandom += (double) Statistics.countBelow(sorted, value) / column.length;
        }
        return reversals(column) < SORTED * atRandom;
    }

    /** The steps down or the steps up, whichever are fewer. */
    private static int reversals(double[] column) {
        int rises = 0;
        int falls = 0;
        for (int i = 1; i < column.length; i++) {
            rises += column[i] > column[i - 1] ? 1 : 0;
            falls += column[i] < column[i - 1] ? 1 : 0;
        }
        return Math.min(rises, falls);
    }

    /**
     * Tests Σ r[i] · (r[i − 1] + … + r[i − L]). Its variance is the larger of the terms' sum of squares, which allows
     * for stretches of loud noise, and of what independent residuals give, which allows for stretches without events.
     */
    private static OptionalDouble dependence(double[] residuals) {
        double squares = Dense.dot(residuals, residuals);
        for (int reach : REACHES) {
            double sum = 0;
            double variance = 0;
            double before = 0;
            for (int i = 0; i < residuals.length; i++) {
                sum += residuals[i] * before;
                variance += Math.pow(residuals[i] * before, 2);
                before += residuals[i] - (i >= reach ? residuals[i - reach] : 0);
            }
            variance = Math.max(variance, reach * squares * squares / residuals.length);
            double correlation = sum / (reach * squares);
            if (sum > SIGNIFICANT * Math.sqrt(variance) && correlation > MATERIAL / Math.sqrt(reach)) {
                return OptionalDouble.of(correlation);
            }
        }
        return OptionalDouble.empty();
    }
}
