package io.github.indexfit.report.internal;

import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.TermSummary;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.report.internal.aggregate.PlotData;
import io.github.indexfit.report.internal.chart.Axis;
import io.github.indexfit.report.internal.chart.Chart;
import io.github.indexfit.report.internal.chart.Marks;
import io.github.indexfit.report.internal.chart.Palette;
import io.github.indexfit.report.internal.chart.Style;
import io.github.indexfit.report.internal.page.Element;
import io.github.indexfit.report.internal.page.HtmlTable;
import io.github.indexfit.report.internal.page.NumberText;
import io.github.indexfit.report.internal.page.Page;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Each plotted term's standardised weights with their intervals, in a chart and a table. */
record WeightSection(FittedModel model, PlotData plotData, Wording words) {
    private static final int MOST_DRAWN = 20;
    /** The most weights listed, over all terms together. */
    private static final int MOST_LISTED = 320;

    private static final int MOST_STEMS = 440;

    private record Weight(int feature, double standardised, double error) {}

    /**
     * A plotted term's standardised weights. If the model file holds none they come from the report's rows, and have no
     * errors: those of weights of length 1 depend on the columns' units.
     */
    static TermSummary.Standardized standardised(FittedModel model, PlotData plotData, int plot) {
        int j = plotData.variables().terms().get(plot);
        TermSummary.Standardized saved = model.summary().terms().get(j).standardized();
        if (saved != null) {
            return saved;
        }
        IndexTerm term = model.indices().get(j);
        double[] weights = new double[term.support().length];
        Arrays.setAll(
                weights,
                s -> term.weights()[s] * plotData.featureDeviation(term.support()[s]) / plotData.indexDeviation(plot));
        return new TermSummary.Standardized(weights, null);
    }

    void addTo(Page page) {
        List<Integer> terms = plotData.variables().terms();
        if (terms.isEmpty()) {
            return;
        }
        page.heading("The weights");
        page.note(
                "A standardised weight is how many standard deviations the index moves when the feature moves by one "
                        + "of its own, so it can be compared across features. Intervals do not allow for any selection of features.");
        List<List<Weight>> weights =
                IntStream.range(0, terms.size()).mapToObj(this::weights).toList();
        List<Element> figures = new ArrayList<>();
        for (int plot = 0; plot < terms.size(); plot++) {
            figures.add(dots(terms.get(plot), weights.get(plot)));
            if (weights.get(plot).size() > MOST_DRAWN || (terms.size() == 1 && words.featureCount() > MOST_DRAWN)) {
                figures.add(profile(terms.get(plot), weights.get(plot)));
            }
        }
        boolean beside = figures.size() == 1;
        if (beside) {
            figures.add(table(weights.get(0)));
        }
        page.figures(figures);
        for (int plot = 0; plot < terms.size() && !beside; plot++) {
            List<Weight> listed = Ranking.first(weights.get(plot), MOST_LISTED / terms.size());
            String which = listed.size() < weights.get(plot).size() ? "the " + listed.size() + " largest" : "the";
            page.folded(words.term(terms.get(plot)) + ": " + which + " standardised weights", table(listed));
        }
    }

    /** By falling standardised size. */
    private List<Weight> weights(int plot) {
        int j = plotData.variables().terms().get(plot);
        IndexTerm term = model.indices().get(j);
        TermSummary.Standardized scaled = standardised(model, plotData, plot);
        double[] errors = scaled.standardErrors();
        List<Weight> weights = new ArrayList<>();
        for (int s = 0; s < term.support().length; s++) {
            weights.add(new Weight(term.support()[s], scaled.weights()[s], errors == null ? Double.NaN : errors[s]));
        }
        return Ranking.largestFirst(weights.size(), s -> weights.get(s).standardised()).stream()
                .map(weights::get)
                .toList();
    }

    private Element dots(int term, List<Weight> all) {
        List<Weight> drawn = Ranking.first(all, MOST_DRAWN);
        Chart chart = DotPlot.intervals(
                "Standardised weight",
                drawn.stream().map(weight -> words.feature(weight.feature())).toList(),
                drawn.stream().mapToDouble(Weight::standardised).toArray(),
                drawn.stream()
                        .mapToDouble(weight -> Statistics.NORMAL_975 * weight.error())
                        .toArray());
        long known =
                drawn.stream().filter(weight -> Double.isFinite(weight.error())).count();
        String which = drawn.size() < all.size()
                ? "The " + drawn.size() + " largest of " + NumberText.count(all.size(), "weight")
                : "Weights";
        String intervals = known == 0
                ? ". This fit has no intervals for them."
                : ", with 95% intervals" + (known < drawn.size() ? " where they are defined." : ".");
        return Page.figure(chart.title(title(term)).svg(), which + intervals);
    }

    /**
     * A stem plot of the weights in the file's order, which shows the shape of a filter. If there are too many,
     * neighbours share a stem.
     */
    private Element profile(int term, List<Weight> weights) {
        int features = words.featureCount();
        int shared = (features + MOST_STEMS - 1) / MOST_STEMS;
        double[] at = new double[(features + shared - 1) / shared];
        double[] low = new double[at.length];
        double[] high = new double[at.length];
        Arrays.setAll(at, stem -> stem * shared + (shared + 1) / 2.0);
        for (Weight weight : weights) {
            int stem = weight.feature() / shared;
            low[stem] = Math.min(low[stem], weight.standardised());
            high[stem] = Math.max(high[stem], weight.standardised());
        }
        Chart chart = new Chart(Axis.whole("Position of the feature"), Axis.linear("Standardised weight"))
                .add(Marks.level(0, Style.of(Palette.GREY)))
                .add(Marks.segments(at, low, at, high, Style.of(Palette.BLUE), Math.max(1.2, 240.0 / at.length)));
        String caption = "All " + NumberText.count(features, "feature") + " in the file's order."
                + (shared > 1 ? " Each stem spans the weights of " + shared + " neighbours." : "");
        return Page.figure(chart.title(title(term)).svg(), caption);
    }

    private String title(int term) {
        return model.indices().size() == 1 ? "" : words.term(term);
    }

    private Element table(List<Weight> weights) {
        HtmlTable table = new HtmlTable("Feature", "Weight", "Std. error", "95% interval");
        for (Weight weight : weights) {
            double value = weight.standardised();
            double margin = Statistics.NORMAL_975 * weight.error();
            table.row(
                    words.feature(weight.feature()),
                    NumberText.asKnown(value, weight.error()),
                    NumberText.asKnown(weight.error(), weight.error()),
                    NumberText.interval(value - margin, value + margin, weight.error()));
        }
        return table.element();
    }
}
