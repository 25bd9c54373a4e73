package io.github.indexfit.report.internal;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.fit.Scoring;
import io.github.indexfit.internal.model.ColumnEffects;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.InputColumns;
import io.github.indexfit.internal.model.Scores;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.report.internal.aggregate.Dependence;
import io.github.indexfit.report.internal.aggregate.PartialDependence;
import io.github.indexfit.report.internal.aggregate.PlotData;
import io.github.indexfit.report.internal.aggregate.RowVariables;
import io.github.indexfit.report.internal.page.NumberText;
import io.github.indexfit.report.internal.page.Page;
import java.util.List;
import java.util.stream.IntStream;

/** The report of a model on some labelled rows, which need not be those that it was fitted on. */
public final class ReportPage {
    /** With this many plots of terms, a page stays under 1 MB. */
    static final int MOST_PLOTTED = 8;

    static final int MOST_DEPENDENCES = 12;

    /** The responses or classes that get sections of their own. They share the plots of partial dependence. */
    private static final int MOST_OUTPUTS = 4;

    private ReportPage() {}

    /** One self-contained HTML page. The rows must have the model's features, in its order. */
    public static String render(FittedModel model, Rows rows, String title) {
        Wording words = new Wording(model);
        int width = model.schema().featureNames().size();
        if (rows.width() != width) {
            throw new InvalidInputException("The model has " + NumberText.count(width, "feature")
                    + " but the rows have " + rows.width() + ". Give rows with the columns that it was fitted on.");
        }
        List<Integer> ranked = termsByShare(model);
        // An additive curve is drawn against its column, among the transforms.
        PlotData plotData = new PlotData(
                new RowVariables(
                        model,
                        ranked.stream()
                                .filter(j -> model.curvedInput(model.indices().get(j))
                                        .isEmpty())
                                .limit(MOST_PLOTTED)
                                .toList()),
                rows);
        Page page = new Page(title);
        Scores scores = Scoring.of(model, rows);
        new OverviewSection(model, scores, plotData, words).addTo(page);
        new OutputSection(model, scores, words, ranked).addTo(page);
        new FilterSection(model, plotData.variables().terms(), words).addTo(page);
        List<ColumnEffects> columns = ColumnEffects.ranked(model);

        List<Integer> used = columns.isEmpty()
                ? columnsByWeight(model, plotData)
                : columns.stream().map(ColumnEffects::position).toList();
        int outputs = model.schema().outputNames().size();
        int shown = Math.min(MOST_OUTPUTS, outputs);
        List<Wording> each = IntStream.range(0, shown)
                .mapToObj(o -> outputs == 1 ? words : new Wording(model, o))
                .toList();
        List<PlotData> plots = IntStream.range(0, shown)
                .mapToObj(o -> o == 0 ? plotData : new PlotData(new RowVariables(model, List.of(), o), rows))
                .toList();
        if (shown < outputs) {
            page.note("The first " + shown + " of the " + outputs
                    + " have sections of their own. The model file holds the effects on all.");
        }
        for (int o = 0; o < shown; o++) {
            new ColumnSection(model, ColumnEffects.ranked(model, o), each.get(o)).addTo(page);
            List<Dependence> dependences = PartialDependence.of(
                    model, o, rows, Ranking.first(used, shown == 1 ? MOST_DEPENDENCES : MOST_DEPENDENCES / 2));
            new DependenceSection(model, dependences, used.size(), each.get(o)).addTo(page);
        }
        new ShapeSection(model, rows, words).addTo(page);
        IntStream.range(0, shown).forEach(o -> new CalibrationSection(plots.get(o), each.get(o)).addTo(page));
        new LinkSection(model, plotData, words).addTo(page);
        new TermSection(model, plotData, words, ranked).addTo(page);
        new WeightSection(model, plotData, words).addTo(page);
        // A class's residuals say less than the confusion table does.
        for (int o = 0; o < shown && scores.confusion().length == 0; o++) {
            new ResidualSection(plots.get(o), each.get(o)).addTo(page);
        }
        new SearchSection(model).addTo(page);
        return page.html();
    }

    /** For a model without importances: its columns by their squared standardised weights, summed by the terms' shares. */
    private static List<Integer> columnsByWeight(FittedModel model, PlotData plotData) {
        InputColumns inputs = new InputColumns(model);
        double[] sizes = new double[model.schema().columns().size()];
        for (int plot = 0; plot < plotData.variables().terms().size(); plot++) {
            int j = plotData.variables().terms().get(plot);
            int[] support = model.indices().get(j).support();
            double[] weights = WeightSection.standardised(model, plotData, plot).weights();
            for (int s = 0; s < support.length; s++) {
                sizes[inputs.columnOf(support[s])] +=
                        model.summary().terms().get(j).share() * weights[s] * weights[s];
            }
        }
        return Ranking.largestFirst(sizes.length, column -> sizes[column]).stream()
                .filter(inputs::isUsed)
                .toList();
    }

    /** The terms that use any feature, by their share of the variance. */
    static List<Integer> termsByShare(FittedModel model) {
        List<IndexTerm> terms = model.indices();
        return Ranking.largestFirst(
                        terms.size(), j -> model.summary().terms().get(j).share())
                .stream()
                .filter(j -> terms.get(j).support().length > 0)
                .toList();
    }
}
