package io.github.indexfit.report.internal;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.fit.Scoring;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.report.internal.aggregate.PlotData;
import io.github.indexfit.report.internal.aggregate.RowVariables;
import io.github.indexfit.report.internal.page.NumberText;
import io.github.indexfit.report.internal.page.Page;
import java.util.List;

/** The report of a model on some labelled rows, which need not be those that it was fitted on. */
public final class ReportPage {
    /** With this many plots of terms, a page stays under 1 MB. */
    private static final int MOST_PLOTTED = 8;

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
        PlotData plotData = new PlotData(
                new RowVariables(model, ranked.stream().limit(MOST_PLOTTED).toList()), rows);
        Page page = new Page(title);
        new OverviewSection(model, Scoring.of(model, rows), plotData, words).addTo(page);
        new LinkSection(model, plotData, words).addTo(page);
        new TermSection(model, plotData, words, ranked).addTo(page);
        new WeightSection(model, plotData, words).addTo(page);
        new EffectSection(model, plotData, words).addTo(page);
        new ResidualSection(model, plotData, words).addTo(page);
        new SearchSection(model).addTo(page);
        return page.html();
    }

    /** The terms that use any feature, by their share of the variance. */
    private static List<Integer> termsByShare(FittedModel model) {
        List<IndexTerm> terms = model.predictor().terms();
        return Ranking.largestFirst(
                        terms.size(), j -> model.summary().terms().get(j).share())
                .stream()
                .filter(j -> terms.get(j).support().length > 0)
                .toList();
    }
}
