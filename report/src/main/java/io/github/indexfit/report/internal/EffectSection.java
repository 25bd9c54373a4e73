package io.github.indexfit.report.internal;

import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.report.internal.aggregate.PlotData;
import io.github.indexfit.report.internal.chart.Chart;
import io.github.indexfit.report.internal.page.HtmlTable;
import io.github.indexfit.report.internal.page.NumberText;
import io.github.indexfit.report.internal.page.Page;
import java.util.List;

/** Each feature's average effect, in the response's units. */
record EffectSection(FittedModel model, PlotData plotData, Wording words) {
    private static final int MOST_SHOWN = 15;

    void addTo(Page page) {
        double[] effects = model.summary().effects();
        List<Integer> active = Ranking.largestFirst(effects.length, this::perDeviation).stream()
                .filter(k -> effects[k] != 0 && Double.isFinite(effects[k]))
                .toList();
        if (active.isEmpty()) {
            return;
        }
        List<Integer> shown = Ranking.first(active, MOST_SHOWN);
        HtmlTable table = new HtmlTable("Feature", "Per unit", "Standard deviation", "Per standard deviation");
        for (int k : shown) {
            table.row(
                    words.feature(k),
                    NumberText.brief(effects[k]),
                    NumberText.brief(plotData.featureDeviation(k)),
                    NumberText.brief(perDeviation(k)));
        }
        Chart chart = DotPlot.bars(
                "Change in " + words.prediction(),
                shown.stream().map(words::feature).toList(),
                shown.stream().mapToDouble(this::perDeviation).toArray());
        String caption = "Average effect of one standard deviation"
                + (shown.size() < active.size() ? ": the " + shown.size() + " largest." : ".");
        page.heading("Average effects");
        page.note("The slope of the prediction along each feature, with the others held still, averaged over the rows "
                + "of the fit. Where a link both rises and falls, the slopes cancel, and a feature that matters can "
                + "have a small average effect.");
        page.figures(List.of(Page.figure(chart.svg(), caption), table.element()));
    }

    private double perDeviation(int k) {
        return model.summary().effects()[k] * plotData.featureDeviation(k);
    }
}
