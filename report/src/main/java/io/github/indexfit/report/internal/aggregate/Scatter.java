package io.github.indexfit.report.internal.aggregate;

import io.github.indexfit.internal.linalg.RunningMoments;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One variable against another, reduced to counts on a grid and to means in bins along x. */
public final class Scatter implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final int COLUMNS = 64;
    private static final int ROWS = 40;
    private static final int LEAST_IN_BIN = 5;

    private final Layout layout;
    private final long[][] counts = new long[ROWS][COLUMNS];
    private final RunningMoments binnedX;
    private final RunningMoments binnedY;
    /** y under squared weights, for the sandwich variance of each bin's mean. */
    private final RunningMoments squared;

    /** The variance that the family gives y, under squared weights. */
    private final RunningMoments expected;

    private final long[] inBin;
    private long beyond;

    /**
     * Which {@link RowVariables} to plot, and where.
     *
     * @param cuts the increasing values of x at which a new bin starts
     */
    record Layout(int x, int y, int weight, int variance, PlotRange across, PlotRange up, double[] cuts)
            implements Serializable {}

    /** The weighted means of x and y in one bin, and the standard error of the latter if rows are independent. */
    public record Bin(double x, double y, double error, double effectiveRows, long rows) {}

    Scatter(Layout layout) {
        this.layout = layout;
        int bins = layout.cuts().length + 1;
        binnedX = new RunningMoments(bins);
        binnedY = new RunningMoments(bins);
        squared = new RunningMoments(bins);
        expected = new RunningMoments(bins);
        inBin = new long[bins];
    }

    void add(double[][] columns) {
        for (int i = 0; i < columns[0].length; i++) {
            if (columns[RowVariables.WEIGHT][i] > 0) {
                add(
                        columns[layout.x()][i],
                        columns[layout.y()][i],
                        columns[layout.weight()][i],
                        columns[layout.variance()][i],
                        (long) columns[RowVariables.COUNT][i]);
            }
        }
    }

    /** A row that stands for {@code count} equal ones, which share its weight. */
    private void add(double x, double y, double weight, double variance, long count) {
        if (across().contains(x) && up().contains(y)) {
            counts[up().cell(y, ROWS)][across().cell(x, COLUMNS)] += count;
        } else {
            beyond += count;
        }
        if (across().contains(x)) {
            int found = Arrays.binarySearch(layout.cuts(), x);
            int bin = found >= 0 ? found + 1 : -found - 1;
            inBin[bin] += count;
            binnedX.add(bin, x, weight);
            binnedY.add(bin, y, weight);
            squared.add(bin, y, weight * weight / count);
            expected.add(bin, variance, weight * weight / count);
        }
    }

    void merge(Scatter later) {
        for (int row = 0; row < ROWS; row++) {
            for (int column = 0; column < COLUMNS; column++) {
                counts[row][column] += later.counts[row][column];
            }
        }
        Arrays.setAll(inBin, bin -> inBin[bin] + later.inBin[bin]);
        binnedX.merge(later.binnedX);
        binnedY.merge(later.binnedY);
        squared.merge(later.squared);
        expected.merge(later.expected);
        beyond += later.beyond;
    }

    Layout layout() {
        return layout;
    }

    public PlotRange across() {
        return layout.across();
    }

    public PlotRange up() {
        return layout.up();
    }

    /** Rows in each cell of an even grid over the windows, from the lowest row of cells. */
    public long[][] counts() {
        return counts;
    }

    /** The rows outside the windows. */
    public long beyond() {
        return beyond;
    }

    /**
     * The bins with enough rows for a mean. Its variance is Σ w²(y − ȳ)² / (Σ w)², times n / (n − 1), but no less than
     * the family implies, since a few equal counts or outcomes would otherwise give an interval of width 0.
     */
    public List<Bin> bins() {
        List<Bin> bins = new ArrayList<>();
        for (int b = 0; b < inBin.length; b++) {
            if (inBin[b] >= LEAST_IN_BIN) {
                double effectiveRows = binnedY.weight(b) * binnedY.weight(b) / squared.weight(b);
                double spread = Math.hypot(squared.deviation(b), squared.mean(b) - binnedY.mean(b));
                spread = Math.max(spread, Math.sqrt(expected.mean(b)));
                double error = spread * Math.sqrt(inBin[b] / (inBin[b] - 1.0) / effectiveRows);
                bins.add(new Bin(binnedX.mean(b), binnedY.mean(b), error, effectiveRows, inBin[b]));
            }
        }
        return bins;
    }
}
