package io.github.indexfit.report.internal;

import io.github.indexfit.internal.model.FittedModel;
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

/** For a yes/no outcome: how often it happens, against its predicted probability. */
record CalibrationSection(FittedModel model, PlotData plotData, Wording words) {

    void addTo(Page page) {
        Scatter scatter = plotData.actualByPredicted();
        if (!model.likelihood().range().binary() || scatter.bins().isEmpty()) {
            return;
        }
        double[] ends = scatter.across().steps(1);
        Chart chart = new Chart(Axis.linear("Predicted " + words.prediction()), Axis.linear("Observed share"))
                .add(ScatterPlots.foot(scatter))
                .add(Marks.line(ends, ends, Style.of(Palette.VERMILION).labelled("equal")));
        ScatterPlots.addMeans(chart, scatter, true);
        HtmlTable table = new HtmlTable("Predicted", "Observed", "95% interval", "Rows");
        for (Scatter.Bin bin : scatter.bins()) {
            table.row(
                    NumberText.percent(bin.x()),
                    NumberText.percent(bin.y()),
                    NumberText.percent(ScatterPlots.low(bin, true)) + " to "
                            + NumberText.percent(ScatterPlots.high(bin, true)),
                    NumberText.count(bin.rows()));
        }
        page.heading("Calibration");
        page.figures(List.of(
                Page.figure(
                        chart.svg(),
                        "Rows are binned by their prediction. If the probabilities can be taken at face value, the bin "
                                + "means lie on the line. Rows that the fit never saw are the stricter test."),
                table.element()));
    }
}
