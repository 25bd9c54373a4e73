package io.github.indexfit.report.internal;

import io.github.indexfit.report.internal.aggregate.PlotData;
import io.github.indexfit.report.internal.aggregate.PlotRange;
import io.github.indexfit.report.internal.aggregate.Scatter;
import io.github.indexfit.report.internal.chart.Axis;
import io.github.indexfit.report.internal.chart.Chart;
import io.github.indexfit.report.internal.chart.Marks;
import io.github.indexfit.report.internal.chart.Palette;
import io.github.indexfit.report.internal.chart.Style;
import io.github.indexfit.report.internal.page.Element;
import io.github.indexfit.report.internal.page.HtmlTable;
import io.github.indexfit.report.internal.page.NumberText;
import io.github.indexfit.report.internal.page.Page;
import java.util.Arrays;
import java.util.List;

/** Actual against predicted, the residuals, and the suspect rows. */
record ResidualSection(PlotData plotData, Wording words) {

    void addTo(Page page) {
        page.heading(words.heading("Predictions and residuals"));
        Element worst = Element.of("div").add(Element.of("p", verdict()), outliers());
        // A yes/no outcome's calibration has a section of its own, and a histogram of its residuals says nothing.
        page.figures(
                plotData.variables().likelihood().range().binary()
                        ? List.of(residuals(), worst)
                        : List.of(actual(), residuals(), histogram(), worst));
    }

    private Element actual() {
        Scatter scatter = plotData.actualByPredicted();
        double[] ends = scatter.across().steps(1);
        Chart chart = new ScatterPlots(plotData)
                .withRows(scatter, predicted(), "Actual " + words.target())
                .add(Marks.line(ends, ends, Style.of(Palette.VERMILION).labelled("equal")));
        boolean means = plotData.variables().likelihood().predictsMean();
        return Page.figure(
                (means ? ScatterPlots.addMeans(chart, scatter, false) : chart).svg(),
                (means
                                ? "If the predictions are unbiased, the bin means lie on the line."
                                : "The line should part the rows in the same shares all along.")
                        + ScatterPlots.beyond(scatter.beyond()));
    }

    private Element residuals() {
        Scatter scatter = plotData.residualByPredicted();
        Chart chart = new ScatterPlots(plotData).withRows(scatter, predicted(), residual());
        chart.add(Marks.level(0, Style.of(Palette.VERMILION)));
        List<PlotData.Outlier> suspects =
                plotData.outliers().stream().filter(PlotData.Outlier::suspect).toList();
        if (!suspects.isEmpty()) {
            chart.add(Marks.points(
                    suspects.stream()
                            .mapToDouble(row -> held(row.predicted(), scatter.across()))
                            .toArray(),
                    suspects.stream()
                            .mapToDouble(row -> held(row.residual(), scatter.up()))
                            .toArray(),
                    Style.of(Palette.VERMILION).shaped(Style.Shape.RING).labelled("suspect")));
        }
        String caption = plotData.variables().likelihood().countsEvents()
                ? "Any stripes come from the few values that the response can take."
                : "A trend means that the model misses something.";
        if (plotData.variables().likelihood().additive()) {
            ScatterPlots.addMeans(chart, scatter, false);
            caption = "A trend means that the model misses something. A fan means uneven noise.";
        }
        boolean clipped = suspects.stream()
                .anyMatch(row -> !scatter.across().contains(row.predicted())
                        || !scatter.up().contains(row.residual()));
        return Page.figure(
                chart.svg(),
                caption + ScatterPlots.beyond(scatter.beyond()) + (clipped ? " Their rings sit on the edge." : ""));
    }

    private Element histogram() {
        double[] counts = plotData.histogram();
        PlotRange window = plotData.residualByPredicted().up();
        PlotRange drawn = window.low() < window.high() ? window : new PlotRange(window.low(), window.low() + 1);
        Chart chart = new Chart(Axis.linear(residual()), Axis.whole("Rows"))
                .add(Marks.histogram(drawn.steps(counts.length), counts, Style.of(Palette.BLUE)));
        long beyond = plotData.scored() - (long) Arrays.stream(counts).sum();
        return Page.figure(chart.svg(), "How the residuals are spread." + ScatterPlots.beyond(beyond));
    }

    private String verdict() {
        String rule =
                " a residual above " + NumberText.significant(plotData.suspectSize(), 2) + " times the typical size";
        if (plotData.suspects() == 0) {
            return "No row is suspect: none has" + rule + ". These are the largest.";
        }
        return NumberText.count(plotData.suspects(), "row") + (plotData.suspects() == 1 ? " is" : " are")
                + " suspect, with" + rule + ". That points to errors in the data, or to uneven or long-tailed noise.";
    }

    private Element outliers() {
        HtmlTable table = new HtmlTable("Line", "Actual", "Predicted", "Residual", "Size", "Suspect");
        for (PlotData.Outlier row : plotData.outliers()) {
            table.row(
                    Long.toString(row.line()),
                    NumberText.significant(row.actual(), 6),
                    NumberText.significant(row.predicted(), 4),
                    NumberText.brief(row.residual()),
                    NumberText.significant(row.size(), 2),
                    row.suspect() ? "yes" : "no");
        }
        return table.element();
    }

    private String predicted() {
        return "Predicted " + words.prediction();
    }

    private String residual() {
        return plotData.variables().likelihood().inverseLink().offsetAdds()
                ? "Residual (actual − predicted)"
                : "Deviance residual";
    }

    private static double held(double value, PlotRange window) {
        return Math.max(window.low(), Math.min(window.high(), value));
    }
}
