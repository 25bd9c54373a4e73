package io.github.indexfit.report.internal;

import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.TermSummary;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.report.internal.aggregate.PlotData;
import io.github.indexfit.report.internal.chart.Axis;
import io.github.indexfit.report.internal.chart.Chart;
import io.github.indexfit.report.internal.chart.HeatMap;
import io.github.indexfit.report.internal.page.Element;
import io.github.indexfit.report.internal.page.HtmlTable;
import io.github.indexfit.report.internal.page.NumberText;
import io.github.indexfit.report.internal.page.Page;
import java.util.Arrays;
import java.util.List;

/**
 * For a network or several indices: a table of the terms, and the heat map of which term uses which feature.
 *
 * @param ranked the terms that use any feature, by their share of the variance
 */
record TermSection(FittedModel model, PlotData plotData, Wording words, List<Integer> ranked) {
    private static final int MOST_TERMS = 40;
    private static final int MOST_FEATURES = 60;

    void addTo(Page page) {
        boolean network = model.kind() == ModelKind.NETWORK;
        if (ranked.size() < (network ? 1 : 2)) {
            return;
        }
        List<Integer> terms = Ranking.first(ranked, MOST_TERMS);
        double[][] relative = terms.stream().map(this::relativeWeights).toArray(double[][]::new);
        List<Integer> used = Ranking.largestFirst(words.featureCount(), k -> importance(terms, relative, k)).stream()
                .filter(k -> words.featureCount() <= MOST_FEATURES || importance(terms, relative, k) > 0)
                .toList();
        List<Integer> features = used.stream().limit(MOST_FEATURES).sorted().toList();
        double[][] cells = Arrays.stream(relative)
                .map(row -> features.stream().mapToDouble(k -> row[k]).toArray())
                .toArray(double[][]::new);
        HeatMap map = new HeatMap(
                Axis.categories("Feature", features.stream().map(words::feature).toList()),
                Axis.categories("Term", terms.stream().map(words::term).toList()),
                cells,
                -1,
                1,
                "weight per standard deviation, over the term's largest");
        String caption = "A blank cell is a weight of exactly 0. Negative weights carry a minus sign.";
        if (features.size() < words.featureCount()) {
            caption += " Shown: the " + features.size() + " most used of "
                    + NumberText.count(words.featureCount(), "feature") + ".";
        }
        page.heading(network ? "The mask" : "The terms");
        page.add(Page.figure(map.svg(Chart.FULL), caption));
        page.add(table(terms));
        if (ranked.size() > plotData.variables().terms().size()) {
            page.note("Of " + NumberText.count(ranked.size(), "term") + ", the "
                    + plotData.variables().terms().size()
                    + " largest have plots of their own"
                    + (terms.size() < ranked.size() ? ", and the " + terms.size() + " largest are listed here." : "."));
        }
    }

    private Element table(List<Integer> terms) {
        HtmlTable table = new HtmlTable("Term", "Link", "Features used", "Share of the terms' variance");
        for (int j : terms) {
            table.row(
                    words.term(j),
                    words.link(j),
                    NumberText.count(model.indices().get(j).support().length),
                    NumberText.percent(model.summary().terms().get(j).share()));
        }
        return table.element();
    }

    /** For each feature, weight times standard deviation over the term's largest; NaN where it has no weight. */
    private double[] relativeWeights(int j) {
        IndexTerm term = model.indices().get(j);
        double[] relative = new double[words.featureCount()];
        Arrays.fill(relative, Double.NaN);
        TermSummary.Standardized saved = model.summary().terms().get(j).standardized();
        double largest = Double.MIN_NORMAL;
        for (int s = 0; s < term.support().length; s++) {
            int k = term.support()[s];
            relative[k] = saved != null ? saved.weights()[s] : term.weights()[s] * plotData.featureDeviation(k);
            largest = Math.max(largest, Math.abs(relative[k]));
        }
        for (int k : term.support()) {
            relative[k] /= largest;
        }
        return relative;
    }

    /** Positive for every feature that one of the terms uses. */
    private double importance(List<Integer> terms, double[][] relative, int k) {
        double sum = 0;
        for (int row = 0; row < relative.length; row++) {
            double share = model.summary().terms().get(terms.get(row)).share();
            if (!Double.isNaN(relative[row][k])) {
                sum += Double.MIN_NORMAL + (share > 0 ? share : 1e-9) * Math.abs(relative[row][k]);
            }
        }
        return sum;
    }
}
