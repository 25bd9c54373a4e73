package io.github.indexfit.report.internal;

import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.TermSummary;
import io.github.indexfit.internal.term.Curve;
import io.github.indexfit.report.internal.aggregate.PlotData;
import io.github.indexfit.report.internal.aggregate.PlotRange;
import io.github.indexfit.report.internal.aggregate.RowVariables;
import io.github.indexfit.report.internal.aggregate.Scatter;
import io.github.indexfit.report.internal.chart.Axis;
import io.github.indexfit.report.internal.chart.Chart;
import io.github.indexfit.report.internal.chart.Marks;
import io.github.indexfit.report.internal.chart.Palette;
import io.github.indexfit.report.internal.chart.Style;
import io.github.indexfit.report.internal.page.Element;
import io.github.indexfit.report.internal.page.NumberText;
import io.github.indexfit.report.internal.page.Page;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/** The response against each index, with the link and its band. */
record LinkSection(FittedModel model, PlotData plotData, Wording words) {
    static final int STEPS = 160;
    /** Counts and outcomes are drawn one by one if the link and the bin means take this share of their range. */
    private static final double LEAST_SHARE = 0.4;

    void addTo(Page page) {
        int plots = plotData.variables().terms().size();
        if (plots == 0) {
            return;
        }
        page.heading(plots == 1 ? "The link" : "The links");
        if (plotData.variables().partial()) {
            page.note("Each plot shows one term's part in " + words.predictor() + ". Its points are partial "
                    + "residuals: what is left for that term once everything else is accounted for. "
                    + (model.likelihood().predictsMean()
                            ? "Bin means, with their 95% intervals, should follow the curve."
                            : ""));
        }
        if (plots == 1) {
            page.add(figure(0, Chart.FULL, 320));
        } else {
            page.figures(IntStream.range(0, plots)
                    .mapToObj(plot -> figure(plot, Chart.HALF, 220))
                    .toList());
        }
    }

    private Element figure(int plot, int width, int height) {
        int term = plotData.variables().terms().get(plot);
        TermSummary summary = model.summary().terms().get(term);
        Scatter scatter = plotData.responseByIndex(plot);
        boolean partial = plotData.variables().partial();
        String across = words.term(term) + ", w·x";
        String up = model.likelihood().predictors() > 1
                ? "The term"
                : partial ? "Part in " + words.predictor() : words.response();
        boolean proportions = !partial && model.likelihood().range().binary();
        double[] z = scatter.across().steps(STEPS);
        double[] link = curve(plotData.variables(), term, z, 0);
        PlotRange window = window(link, scatter.bins(), proportions);
        // Single working residuals vary too much to read, and so do single counts or outcomes around a low link.
        boolean meansOnly = !model.likelihood().inverseLink().offsetAdds()
                && (partial || window.length() < LEAST_SHARE * scatter.up().length());
        Chart chart = meansOnly
                ? new Chart(Axis.linear(across), Axis.linear(up).range(window.low(), window.high()))
                        .add(ScatterPlots.foot(scatter))
                : new ScatterPlots(plotData).withRows(scatter, across, up);

        Style style = Style.of(Palette.VERMILION);
        if (summary.band() != null) {
            chart.add(Marks.band(
                    z,
                    curve(plotData.variables(), term, z, -Statistics.NORMAL_975),
                    curve(plotData.variables(), term, z, Statistics.NORMAL_975),
                    style.labelled("95% band")));
        }
        chart.add(Marks.line(z, link, style.labelled("link")));
        boolean means = model.likelihood().predictsMean();
        if (means) {
            ScatterPlots.addMeans(chart, scatter, proportions);
        }

        String caption = "Link: " + words.link(term) + ".";
        if (model.indices().size() > 1) {
            chart.title(words.term(term) + ": " + NumberText.percent(summary.share()) + " of the terms' variance");
        } else if (means) {
            caption += " Bin means, with their 95% intervals, should follow the curve.";
        }
        if (plotData.outsideFittedRange(plot) > 0) {
            chart.add(Marks.upright(summary.lowest(), Style.guide().labelled("fitted range")));
            chart.add(Marks.upright(summary.highest(), Style.guide()));
            caption += " Outside the fitted range, where the link is extrapolated: "
                    + NumberText.count(plotData.outsideFittedRange(plot), "row") + ".";
        }
        long hidden =
                scatter.bins().stream().filter(bin -> !window.contains(bin.y())).count();
        if (!meansOnly) {
            caption += ScatterPlots.beyond(scatter.beyond());
        } else if (hidden > 0) {
            caption += " Beyond the axes: " + NumberText.count(hidden, "bin mean") + ".";
        }
        return Page.figure(chart.size(width, height).svg(), caption);
    }

    /**
     * The heights to show: all of the link, and the bin means with their intervals as far as they lie near it. Near is
     * within a quarter of the link's own rise, or the length of a typical interval if the link is flatter than that.
     */
    static PlotRange window(double[] link, List<Scatter.Bin> bins, boolean proportions) {
        DoubleSummaryStatistics ends =
                Arrays.stream(link).filter(Double::isFinite).summaryStatistics();
        double[] lows = bins.stream()
                .mapToDouble(bin -> ScatterPlots.low(bin, proportions))
                .toArray();
        double[] highs = bins.stream()
                .mapToDouble(bin -> ScatterPlots.high(bin, proportions))
                .toArray();
        double[] lengths = new double[lows.length];
        Arrays.setAll(lengths, b -> highs[b] - lows[b]);
        double reach = Math.max((ends.getMax() - ends.getMin()) / 4, bins.isEmpty() ? 0 : Statistics.median(lengths));
        return new PlotRange(
                Math.max(ends.getMin() - reach, Arrays.stream(lows).reduce(ends.getMin(), Math::min)),
                Math.min(ends.getMax() + reach, Arrays.stream(highs).reduce(ends.getMax(), Math::max)));
    }

    /** The link moved by that many standard errors, on the scale of the plot. */
    static double[] curve(RowVariables variables, int term, double[] z, double errors) {
        FittedModel model = variables.model();
        Curve link = model.indices().get(term).curve();
        double[] curve = new double[z.length];
        for (int i = 0; i < z.length; i++) {
            double part = link.value(z[i])
                    + (errors == 0 ? 0 : errors * error(model.summary().terms().get(term), z[i]));
            curve[i] = variables.partial()
                    ? part
                    : model.likelihood().mean(model.predictor().intercept() + part);
        }
        return curve;
    }

    /** The band's standard error by linear interpolation; NaN outside the fitted range. */
    private static double error(TermSummary summary, double z) {
        double[] band = summary.band();
        double share = (z - summary.lowest()) / (summary.highest() - summary.lowest());
        if (band == null || band.length < 2 || !(share > -1e-9 && share < 1 + 1e-9)) {
            return Double.NaN;
        }
        double at = share * (band.length - 1);
        int below = Math.min((int) at, band.length - 2);
        return band[below] + (at - below) * (band[below + 1] - band[below]);
    }
}
