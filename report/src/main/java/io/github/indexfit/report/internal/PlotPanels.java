package io.github.indexfit.report.internal;

import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.model.ColumnEffects;
import io.github.indexfit.internal.model.ColumnSummary;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.TermSummary;
import io.github.indexfit.report.internal.aggregate.Dependence;
import io.github.indexfit.report.internal.aggregate.PartialDependence;
import io.github.indexfit.report.internal.aggregate.PlotData;
import io.github.indexfit.report.internal.aggregate.PlotRange;
import io.github.indexfit.report.internal.aggregate.RowVariables;
import io.github.indexfit.report.internal.aggregate.Scatter;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The report's main plots as numbers and labels, for a program that draws them in its own way. */
public final class PlotPanels {
    private static final int MOST_COLUMNS = 20;

    private final FittedModel model;
    private final Wording words;

    /** The output whose partial dependence is drawn. */
    private final int output;

    private final Wording outputWords;

    /** One plot: a curve with any bin means, or else a value for each label. */
    public record Content(
            String title, String across, String up, Points curve, Points means, List<String> labels, double[] values) {}

    /** Heights with their 95% intervals, which are empty if there are none. */
    public record Points(double[] x, double[] y, double[] lower, double[] upper) {
        static final Points NONE = new Points(new double[0], new double[0], new double[0], new double[0]);
    }

    public PlotPanels(FittedModel model, int output) {
        this.model = model;
        this.output = output;
        words = new Wording(model);
        outputWords = model.likelihood().predictors() == 1 ? words : new Wording(model, output);
    }

    /** The leading columns' shares; no plot for a model that has none. */
    public List<Content> importance() {
        List<ColumnSummary> columns = Ranking.first(
                ColumnEffects.ranked(model).stream().map(ColumnEffects::summary).toList(), MOST_COLUMNS);
        return columns.isEmpty()
                ? List.of()
                : List.of(dots(
                        "Importance",
                        "share",
                        columns.stream()
                                .map(column -> Wording.name(column.name()))
                                .toList(),
                        columns.stream().mapToDouble(ColumnSummary::importance).toArray()));
    }

    /** The leading terms' links over their fitted ranges, with the bin means of any rows. */
    public List<Content> links(@Nullable Rows rows) {
        List<Integer> terms = Ranking.first(ReportPage.termsByShare(model), ReportPage.MOST_PLOTTED);
        RowVariables variables = new RowVariables(model, terms);
        PlotData data = rows == null ? null : new PlotData(variables, rows);
        boolean proportions = !variables.partial() && model.likelihood().range().binary();
        return IntStream.range(0, terms.size())
                .mapToObj(plot -> new Content(
                        words.term(terms.get(plot)),
                        "index",
                        height(variables),
                        link(variables, terms.get(plot)),
                        data == null || !model.likelihood().predictsMean()
                                ? Points.NONE
                                : means(data.responseByIndex(plot).bins(), proportions),
                        List.of(),
                        new double[0]))
                .toList();
    }

    /** The partial dependence on the leading columns. */
    public List<Content> dependence(Rows rows) {
        List<Integer> columns = ColumnEffects.ranked(model).stream()
                .map(ColumnEffects::position)
                .toList();
        return PartialDependence.of(model, output, rows, Ranking.first(columns, ReportPage.MOST_DEPENDENCES)).stream()
                .map(this::dependence)
                .toList();
    }

    private Content dependence(Dependence column) {
        String name =
                Wording.name(model.schema().columns().get(column.position()).name());
        if (column.values().length > 0) {
            Points curve = new Points(column.values(), column.means(), new double[0], new double[0]);
            return new Content(name, "", outputWords.prediction(), curve, Points.NONE, List.of(), new double[0]);
        }
        List<Dependence.Level> levels = DependenceSection.drawn(column);
        return dots(
                name,
                outputWords.prediction(),
                levels.stream().map(DependenceSection::label).toList(),
                levels.stream().mapToDouble(Dependence.Level::mean).toArray());
    }

    private String height(RowVariables variables) {
        if (model.likelihood().predictors() > 1) {
            return "the term, before its loadings";
        }
        return variables.partial() ? "part in " + words.predictor() : words.response();
    }

    private Points link(RowVariables variables, int term) {
        TermSummary summary = model.summary().terms().get(term);
        double[] z = new PlotRange(summary.lowest(), summary.highest()).steps(LinkSection.STEPS);
        double[] banded = summary.band() == null ? new double[0] : z;
        return new Points(
                z,
                LinkSection.curve(variables, term, z, 0),
                LinkSection.curve(variables, term, banded, -Statistics.NORMAL_975),
                LinkSection.curve(variables, term, banded, Statistics.NORMAL_975));
    }

    private static Points means(List<Scatter.Bin> bins, boolean proportions) {
        return new Points(
                bins.stream().mapToDouble(Scatter.Bin::x).toArray(),
                bins.stream().mapToDouble(Scatter.Bin::y).toArray(),
                bins.stream()
                        .mapToDouble(bin -> ScatterPlots.low(bin, proportions))
                        .toArray(),
                bins.stream()
                        .mapToDouble(bin -> ScatterPlots.high(bin, proportions))
                        .toArray());
    }

    private static Content dots(String title, String across, List<String> labels, double[] values) {
        return new Content(title, across, "", Points.NONE, Points.NONE, labels, values);
    }
}
