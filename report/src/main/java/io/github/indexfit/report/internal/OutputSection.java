package io.github.indexfit.report.internal;

import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.Scores;
import io.github.indexfit.report.internal.chart.Axis;
import io.github.indexfit.report.internal.chart.Chart;
import io.github.indexfit.report.internal.chart.HeatMap;
import io.github.indexfit.report.internal.page.Element;
import io.github.indexfit.report.internal.page.HtmlTable;
import io.github.indexfit.report.internal.page.NumberText;
import io.github.indexfit.report.internal.page.Page;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * For several responses or classes: the scores of each or the confusion table, and what each takes from each term.
 *
 * @param scores on the report's own rows
 * @param ranked the terms that use any feature, by their share of the variance
 */
record OutputSection(FittedModel model, Scores scores, Wording words, List<Integer> ranked) {
    private static final int MOST_TERMS = 12;

    void addTo(Page page) {
        if (scores.outputs().isEmpty()) {
            return;
        }
        List<String> names =
                model.schema().outputNames().stream().map(Wording::name).toList();
        boolean classes = scores.confusion().length > 0;
        page.heading(classes ? "The classes" : "The responses");
        page.add(classes ? confusion(names) : responses(names));
        page.note(
                classes
                        ? "The rows of this report, by their actual class (down) and their likeliest one (across)."
                        : "On the rows of this report. The R² of the whole model is the mean of these.");
        List<Integer> curved = ranked.stream()
                .filter(j -> !words.isLinearPart(j))
                .limit(MOST_TERMS)
                .toList();
        if (!curved.isEmpty()) {
            List<String> predictors = model.predictorNames();
            HeatMap map = new HeatMap(
                    Axis.categories(
                            classes ? "Class" : "Response",
                            predictors.stream().map(Wording::name).toList()),
                    Axis.categories("Term", curved.stream().map(words::term).toList()),
                    curved.stream().map(j -> model.indices().get(j).loadings()).toArray(double[][]::new),
                    -1,
                    1,
                    "loading");
            page.add(Page.figure(
                    map.svg(Chart.FULL),
                    "Each term adds to "
                            + (classes ? "a class's log odds against " + names.get(0) : "a standardised response")
                            + " in proportion to its loading there."));
        }
    }

    private Element responses(List<String> names) {
        HtmlTable table = new HtmlTable("Response", "R²", "RMSE", "MAE");
        for (int o = 0; o < names.size(); o++) {
            Scores own = scores.outputs().get(o);
            table.row(
                    names.get(o),
                    NumberText.significant(own.r2(), 3),
                    NumberText.brief(own.rmse()),
                    NumberText.brief(own.mae()));
        }
        return table.element();
    }

    private Element confusion(List<String> names) {
        HtmlTable table = new HtmlTable(Stream.of(List.of("Actual"), names, List.of("Right"))
                .flatMap(List::stream)
                .toList());
        List<double[]> counts = scores.confusionRows();
        for (int a = 0; a < names.size(); a++) {
            double[] row = counts.get(a);
            List<String> cells = new ArrayList<>(List.of(names.get(a)));
            Arrays.stream(row).forEach(count -> cells.add(NumberText.count(Math.round(count))));
            cells.add(NumberText.percent(row[a] / Arrays.stream(row).sum()));
            table.row(cells);
        }
        return table.element();
    }
}
