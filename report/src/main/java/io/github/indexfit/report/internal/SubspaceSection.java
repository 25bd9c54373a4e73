package io.github.indexfit.report.internal;

import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.model.ColumnSummary;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.SubspaceSummary;
import io.github.indexfit.report.internal.aggregate.SubspaceRows;
import io.github.indexfit.report.internal.chart.Axis;
import io.github.indexfit.report.internal.chart.Chart;
import io.github.indexfit.report.internal.chart.HeatMap;
import io.github.indexfit.report.internal.chart.Marks;
import io.github.indexfit.report.internal.chart.Palette;
import io.github.indexfit.report.internal.chart.Style;
import io.github.indexfit.report.internal.page.Element;
import io.github.indexfit.report.internal.page.NumberText;
import io.github.indexfit.report.internal.page.Page;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The subspace of a model that bends: its spectrum, its directions, the response over them, and the columns' sensitivities. */
record SubspaceSection(FittedModel model, Rows rows, Wording words) {
    private static final int MOST_COLUMNS = 30;
    private static final int MOST_RANKED = 15;
    private static final int SHADES = 5;

    /** The spectrum stops at this share of the largest eigenvalue. */
    private static final double LEAST_SHOWN = 1e-8;

    void addTo(Page page) {
        SubspaceSummary subspace = model.summary().inference().subspace();
        if (subspace == null
                || subspace.dimension() == 0
                || subspace.vectors().isEmpty()
                || model.predictor().bends() == 0) {
            return;
        }
        // A single index has shown its one direction already.
        if (model.predictor().bends() > 1) {
            subspace(page, subspace);
        }
        boolean isFilter =
                model.schema().hasLags() || model.summary().terms().stream().anyMatch(term -> term.filter() != null);
        if (!isFilter
                && model.summary().inference().columns().stream()
                        .allMatch(column -> Double.isFinite(column.totalSobol()))) {
            sensitivities(page, subspace);
        }
    }

    private void subspace(Page page, SubspaceSummary subspace) {
        SubspaceSummary.Stability stability = subspace.stability();
        page.heading("The subspace");
        page.note("The prediction changes along " + NumberText.count(subspace.dimension(), "direction")
                + " of the standardised numeric columns."
                + (stability == null
                        ? ""
                        : " So it does in " + NumberText.percent(stability.sameDimension())
                                + " of the replicates of the fit."));
        List<Element> figures = new ArrayList<>(List.of(spectrum(subspace)));
        if (stability != null) {
            figures.add(distances(stability));
        }
        if (model.likelihood().predictors() == 1) {
            SubspaceRows projected = SubspaceRows.of(model, rows, subspace);
            figures.add(overOne(projected));
            if (projected.coordinates().size() > 1) {
                figures.add(overTwo(projected));
            }
        }
        page.figures(figures);
        directions(page, subspace);
    }

    private static double[] counting(int count) {
        return IntStream.rangeClosed(1, count).asDoubleStream().toArray();
    }

    private static Element spectrum(SubspaceSummary subspace) {
        double[] all = subspace.eigenvalues();
        double least = LEAST_SHOWN * all[0];
        double[] values = Arrays.stream(all)
                .limit(subspace.vectors().size())
                .filter(value -> value > least)
                .toArray();
        double[] at = counting(values.length);
        Chart chart = new Chart(Axis.whole("Direction"), Axis.log("Eigenvalue: mean squared slope"))
                .add(Marks.level(
                        SubspaceSummary.LEAST_SHARE * Arrays.stream(all).sum(), Style.guide()));
        SubspaceSummary.Stability stability = subspace.stability();
        if (stability != null) {
            double[] lower = Arrays.stream(stability.lower())
                    .limit(at.length)
                    .map(value -> Math.max(value, least))
                    .toArray();
            chart.add(Marks.errorBars(at, lower, Arrays.copyOf(stability.upper(), at.length), Style.of(Palette.INK)));
        }
        return Page.figure(
                chart.add(Marks.series(at, values, Style.of(Palette.BLUE))).svg(),
                "Directions above the dashed line count."
                        + (stability == null ? "" : " Bars hold 90% of the replicates."));
    }

    private static Element distances(SubspaceSummary.Stability stability) {
        double[] distances = stability.distances();
        return Page.figure(
                new Chart(
                                Axis.whole("Leading directions"),
                                Axis.linear("Distance to a replicate's span").range(-0.03, 1))
                        .add(Marks.series(counting(distances.length), distances, Style.of(Palette.BLUE)))
                        .svg(),
                "The sine of the largest angle. Near 0 the span is well fixed, even where its single directions are not.");
    }

    private Element overOne(SubspaceRows projected) {
        return Page.figure(
                new Chart(Axis.linear("Direction 1"), Axis.linear(words.response()))
                        .add(Marks.cloud(projected.coordinates().get(0), projected.responses(), Style.of(Palette.BLUE)))
                        .svg(),
                "The response in " + NumberText.count(projected.responses().length, "row")
                        + ". They lie on a curve if one direction is enough.");
    }

    /** Shades hold about equal numbers of rows, and equal responses share one. */
    private Element overTwo(SubspaceRows projected) {
        double[] responses = projected.responses();
        double[] sorted = Statistics.sorted(responses);
        double[] tops = IntStream.rangeClosed(1, SHADES)
                .mapToDouble(s -> sorted[(s * sorted.length - 1) / SHADES])
                .distinct()
                .toArray();
        Chart chart = new Chart(Axis.linear("Direction 1"), Axis.linear("Direction 2"));
        for (int s = 0; s < tops.length; s++) {
            int shade = s;
            List<double[]> points = projected.coordinates().stream()
                    .map(along -> IntStream.range(0, along.length)
                            .filter(i -> Statistics.countBelow(tops, responses[i]) == shade)
                            .mapToDouble(i -> along[i])
                            .toArray())
                    .toList();
            Style style = Style.of(Palette.sequential(s / Math.max(1.0, tops.length - 1)))
                    .labelled("≤ " + NumberText.significant(tops[s], 3));
            chart.add(Marks.points(points.get(0), points.get(1), style));
        }
        return Page.figure(chart.svg(), "The same rows, shaded by " + words.response() + ".");
    }

    private void directions(Page page, SubspaceSummary subspace) {
        List<String> names = SubspaceSummary.columns(model.schema());
        List<double[]> vectors = subspace.vectors()
                .subList(0, Math.min(subspace.dimension(), subspace.vectors().size()));
        double[] values = subspace.eigenvalues();
        double sum = Arrays.stream(values).sum();
        double[] activities = subspace.activityScores(names.size());
        List<Integer> columns = Ranking.first(Ranking.largestFirst(names.size(), k -> activities[k]), MOST_COLUMNS);
        HeatMap map = new HeatMap(
                Axis.categories(
                        "Column",
                        columns.stream().map(k -> Wording.name(names.get(k))).toList()),
                Axis.categories(
                        "Direction",
                        IntStream.range(0, vectors.size())
                                .mapToObj(m -> (m + 1) + " (" + NumberText.percent(values[m] / sum) + ")")
                                .toList()),
                vectors.stream()
                        .map(vector ->
                                columns.stream().mapToDouble(k -> vector[k]).toArray())
                        .toArray(double[][]::new),
                -1,
                1,
                "entry of the unit vector");

        page.add(Page.figure(
                map.svg(Chart.FULL),
                columns.size() < names.size()
                        ? "Shown: the leading " + columns.size() + " of " + names.size() + " columns."
                        : ""));
    }

    private void sensitivities(Page page, SubspaceSummary subspace) {
        List<ColumnSummary> columns = model.summary().inference().columns();
        List<String> numbers = SubspaceSummary.columns(model.schema());
        double[] activities = subspace.activityScores(numbers.size());
        page.heading("Sensitivity");
        page.note(
                "A total Sobol index is the share of the prediction's variance that a column has a part in. The indices add up to more than 1 "
                        + "where columns act together, and they take the columns as independent. An activity score is a column's mean squared "
                        + "slope within the subspace, in standard deviations.");
        page.figures(List.of(
                ranked(
                        "Total Sobol index",
                        columns.stream().map(ColumnSummary::name).toList(),
                        columns.stream().mapToDouble(ColumnSummary::totalSobol).toArray()),
                ranked("Activity score", numbers, activities)));
    }

    private static Element ranked(String meaning, List<String> names, double[] values) {
        List<Integer> shown = Ranking.first(Ranking.largestFirst(values.length, k -> values[k]), MOST_RANKED);
        Chart chart = DotPlot.bars(
                meaning,
                shown.stream()
                        .map(k -> Wording.name(names.get(k)) + "  " + NumberText.fixed(values[k], 3))
                        .toList(),
                shown.stream().mapToDouble(k -> values[k]).toArray());
        return Page.figure(
                chart.svg(),
                shown.size() < values.length ? "The " + shown.size() + " largest of " + values.length + "." : "");
    }
}
