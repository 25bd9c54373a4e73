package io.github.indexfit.report.internal;

import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.report.internal.aggregate.PlotData;
import io.github.indexfit.report.internal.aggregate.Scatter;
import io.github.indexfit.report.internal.chart.Axis;
import io.github.indexfit.report.internal.chart.Chart;
import io.github.indexfit.report.internal.chart.Marks;
import io.github.indexfit.report.internal.chart.Palette;
import io.github.indexfit.report.internal.chart.Style;
import io.github.indexfit.report.internal.page.HtmlTable;
import io.github.indexfit.report.internal.page.NumberText;
import io.github.indexfit.report.internal.page.Page;
import java.util.List;

/** How often a yes/no outcome happens, or a response stays below its predicted quantile, against the prediction. */
record CalibrationSection(PlotData plotData, Wording words) {

    void addTo(Page page) {
        Likelihood likelihood = plotData.variables().likelihood();
        boolean quantile = !likelihood.predictsMean();
        Scatter scatter = quantile ? plotData.belowByPredicted() : plotData.actualByPredicted();
        if (!(quantile || likelihood.range().binary()) || scatter.bins().isEmpty()) {
            return;
        }
        double[] ends = scatter.across().steps(1);
        Chart chart = new Chart(
                        Axis.linear("Predicted " + words.prediction()),
                        Axis.linear(quantile ? "Share at or below" : "Observed share"))
                .add(ScatterPlots.foot(scatter))
                .add(Marks.line(
                        ends,
                        quantile ? Dense.filled(2, likelihood.parameters()[0]) : ends,
                        Style.of(Palette.VERMILION).labelled(quantile ? "level" : "equal")));
        ScatterPlots.addMeans(chart, scatter, true);
        HtmlTable table = new HtmlTable("Predicted", "Observed", "95% interval", "Rows");
        for (Scatter.Bin bin : scatter.bins()) {
            table.row(
                    quantile ? NumberText.brief(bin.x()) : NumberText.percent(bin.x()),
                    NumberText.percent(bin.y()),
                    NumberText.percent(ScatterPlots.low(bin, true)) + " to "
                            + NumberText.percent(ScatterPlots.high(bin, true)),
                    NumberText.count(bin.rows()));
        }
        page.heading(words.heading("Calibration"));
        page.figures(List.of(
                Page.figure(
                        chart.svg(),
                        "Rows are binned by their prediction. If the " + (quantile ? "quantiles" : "probabilities")
                                + " can be taken at face value, the bin "
                                + "means lie on the line. Rows that the fit never saw are the stricter test."),
                table.element()));
    }
}
