package io.github.indexfit.report.internal;

import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.report.internal.aggregate.PlotData;
import io.github.indexfit.report.internal.aggregate.PlotRange;
import io.github.indexfit.report.internal.aggregate.Scatter;
import io.github.indexfit.report.internal.chart.Axis;
import io.github.indexfit.report.internal.chart.Chart;
import io.github.indexfit.report.internal.chart.Mark;
import io.github.indexfit.report.internal.chart.Marks;
import io.github.indexfit.report.internal.chart.Palette;
import io.github.indexfit.report.internal.chart.Style;
import io.github.indexfit.report.internal.page.NumberText;
import java.util.Arrays;
import java.util.List;

/** Draws a {@link Scatter}: each row if they are few, else their density, and the mean of each bin. */
record ScatterPlots(PlotData plotData) {

    /** A chart over the scatter's windows, with its rows. */
    Chart withRows(Scatter scatter, String across, String up) {
        PlotRange x = scatter.across();
        PlotRange y = scatter.up();
        Chart chart = new Chart(
                Axis.linear(across).range(x.low(), x.high()), Axis.linear(up).range(y.low(), y.high()));
        if (plotData.sampleIsWhole() || x.low() == x.high() || y.low() == y.high()) {
            Style style = Style.of(Palette.BLUE).labelled(plotData.sampleIsWhole() ? "rows" : "sample of rows");
            return chart.add(Marks.cloud(plotData.sampledX(scatter), plotData.sampledY(scatter), style));
        }
        return chart.add(Marks.density(x.steps(1), y.steps(1), scatter.counts(), "row density"));
    }

    /** Adds each bin's mean with its 95% interval: Wilson's if it is a proportion, which never has zero width. */
    static Chart addMeans(Chart chart, Scatter scatter, boolean proportions) {
        List<Scatter.Bin> bins = scatter.bins();
        double[] x = bins.stream().mapToDouble(Scatter.Bin::x).toArray();
        double[] y = bins.stream().mapToDouble(Scatter.Bin::y).toArray();
        double[] low = bins.stream().mapToDouble(bin -> low(bin, proportions)).toArray();
        double[] high = bins.stream().mapToDouble(bin -> high(bin, proportions)).toArray();
        Style style = Style.of(Palette.INK);
        return bins.isEmpty()
                ? chart
                : chart.add(Marks.errorBars(x, low, high, style)).add(Marks.points(x, y, style.labelled("bin means")));
    }

    /** A sentence on the rows that the axes leave out, or nothing. */
    static String beyond(long rows) {
        return rows == 0 ? "" : " Beyond the axes: " + NumberText.count(rows, "row") + ".";
    }

    /** Where the rows lie along x. */
    static Mark foot(Scatter scatter) {
        long[][] counts = scatter.counts();
        double[] heights = new double[counts[0].length];
        for (long[] row : counts) {
            Arrays.setAll(heights, column -> heights[column] + row[column]);
        }
        return Marks.foot(scatter.across().low(), scatter.across().high(), heights);
    }

    static double low(Scatter.Bin bin, boolean proportion) {
        return end(bin, -Statistics.NORMAL_975, proportion);
    }

    static double high(Scatter.Bin bin, boolean proportion) {
        return end(bin, Statistics.NORMAL_975, proportion);
    }

    private static double end(Scatter.Bin bin, double z, boolean proportion) {
        double n = bin.effectiveRows();
        if (!proportion) {
            // The first terms of Student's 97.5% point in powers of 1/df, for bins with few rows.
            double df = Math.max(2, n - 1);
            return bin.y() + z * (1 + 1.21 / df + 1.44 / (df * df)) * bin.error();
        }
        double spread = Math.sqrt(Math.max(0, bin.y() * (1 - bin.y())) / n + z * z / (4 * n * n));
        double end = (bin.y() + z * z / (2 * n) + z * spread) / (1 + z * z / n);
        return end < 1e-12 ? 0 : end;
    }
}
