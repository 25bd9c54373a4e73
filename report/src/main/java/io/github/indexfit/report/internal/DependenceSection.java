package io.github.indexfit.report.internal;

import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.report.internal.aggregate.Dependence;
import io.github.indexfit.report.internal.chart.Axis;
import io.github.indexfit.report.internal.chart.Chart;
import io.github.indexfit.report.internal.chart.Marks;
import io.github.indexfit.report.internal.chart.Palette;
import io.github.indexfit.report.internal.chart.Style;
import io.github.indexfit.report.internal.page.Element;
import io.github.indexfit.report.internal.page.NumberText;
import io.github.indexfit.report.internal.page.Page;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The partial dependence on each leading column, all on one scale: a curve for a number, and dots for levels.
 *
 * @param used how many columns the model uses
 */
record DependenceSection(FittedModel model, List<Dependence> columns, int used, Wording words) {
    private static final int HEIGHT = 160;
    private static final int MOST_LEVELS = 10;
    /** The share of a plot's height that is kept for the histogram under its curve. */
    private static final double FOOT = 0.16;

    void addTo(Page page) {
        if (columns.isEmpty()) {
            return;
        }
        DoubleSummaryStatistics means = columns.stream()
                .flatMapToDouble(column -> DoubleStream.concat(
                        Arrays.stream(column.means()), drawn(column).stream().mapToDouble(Dependence.Level::mean)))
                .filter(Double::isFinite)
                .summaryStatistics();
        page.heading(words.heading("How the prediction depends on each column"));
        page.note("Partial dependence: " + words.thePrediction()
                + ", averaged over the rows, when each is given one value of "
                + "the column. All plots share one scale. Grey bars and percentages show where the rows lie. "
                + "Where columns are correlated, such rows may be unlike any real one."
                + (columns.size() < used ? " Shown: the leading " + columns.size() + " of " + used + " columns." : "")
                + (model.summary().inference().columns().isEmpty()
                        ? " This model file holds no effects, importances or tests. Fit again to get them."
                        : ""));
        page.smallFigures(columns.stream()
                .map(column -> column.values().length > 0
                        ? curve(column, means.getMin(), means.getMax())
                        : dots(column, means.getMin(), means.getMax()))
                .toList());
    }

    private Element curve(Dependence column, double low, double high) {
        Dependence.Histogram bars = column.histogram();
        Chart chart = new Chart(Axis.linear(""), Axis.linear(words.prediction()).range(low - FOOT * (high - low), high))
                .add(Marks.foot(bars.range().low(), bars.range().high(), bars.weights()))
                .add(Marks.line(column.values(), column.means(), Style.of(Palette.BLUE)));
        for (Dependence.Level gap : column.levels()) {
            chart.add(Marks.level(gap.mean(), Style.guide().labelled(label(gap))));
        }
        return figure(chart, column, "");
    }

    private Element dots(Dependence column, double low, double high) {
        List<Dependence.Level> levels = drawn(column);
        Chart chart = new Chart(
                        Axis.linear(words.prediction()).range(low, high),
                        Axis.categories(
                                "",
                                levels.stream().map(DependenceSection::label).toList()))
                .add(Marks.points(
                        levels.stream().mapToDouble(Dependence.Level::mean).toArray(),
                        IntStream.range(0, levels.size()).asDoubleStream().toArray(),
                        Style.of(Palette.BLUE)));
        int all = model.schema().columns().get(column.position()).levels().size();
        String which = column.levels().size() < all ? "the commonest of " + all : Integer.toString(all);
        return figure(
                chart,
                column,
                levels.size() < column.levels().size()
                        ? "The " + MOST_LEVELS / 2 + " highest and lowest of " + which + " levels."
                        : "");
    }

    private Element figure(Chart chart, Dependence column, String caption) {
        String name = model.schema().columns().get(column.position()).name();
        return Page.figure(
                chart.title(Wording.name(name)).size(Chart.THIRD, HEIGHT).svg(), caption);
    }

    /** Every level in order if they are few, else the highest and the lowest. */
    static List<Dependence.Level> drawn(Dependence column) {
        List<Dependence.Level> levels = column.levels();
        if (levels.size() <= MOST_LEVELS) {
            return levels;
        }
        List<Dependence.Level> falling = levels.stream()
                .sorted(Comparator.comparingDouble(level -> -level.mean()))
                .toList();
        return Stream.concat(
                        falling.stream().limit(MOST_LEVELS / 2),
                        falling.stream().skip(falling.size() - MOST_LEVELS / 2))
                .toList();
    }

    static String label(Dependence.Level level) {
        double percent = 100 * level.share();
        return Wording.name(level.name()) + " (" + (percent > 0 && percent < 0.5 ? "<1" : NumberText.fixed(percent, 0))
                + "%)";
    }
}
