package io.github.indexfit.report.internal;

import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.feature.FeatureColumns;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.TermSummary;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.report.internal.chart.Axis;
import io.github.indexfit.report.internal.chart.Chart;
import io.github.indexfit.report.internal.chart.Frames;
import io.github.indexfit.report.internal.chart.Marks;
import io.github.indexfit.report.internal.chart.Palette;
import io.github.indexfit.report.internal.chart.Style;
import io.github.indexfit.report.internal.page.Element;
import io.github.indexfit.report.internal.page.NumberText;
import io.github.indexfit.report.internal.page.Page;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Weights that lie on a grid or along lags, drawn as a curve, an image or a row of frames. */
record FilterSection(FittedModel model, List<Integer> terms, Wording words) {
    /** Over all terms, which bounds the page's size. The first term is always drawn. */
    private static final int MOST_CELLS = 16_000;

    private static final int MOST_CURVES = 8;
    private static final int LEAST_LAGS = 3;

    void addTo(Page page) {
        List<Element> images = new ArrayList<>();
        List<Element> curves = new ArrayList<>();
        int cells = 0;
        for (int j : terms) {
            TermSummary.Filter filter = model.summary().terms().get(j).filter();
            if (filter != null && (cells == 0 || cells + filter.features().length <= MOST_CELLS)) {
                cells += filter.features().length;
                (filter.shape().length == 1 ? curves : images).add(figure(j, filter));
            }
            series(j, filter == null ? new int[0] : filter.features())
                    .forEach((source, features) -> curves.add(Page.figure(
                            curve(j, features), words.term(j) + ": the lags of " + Wording.name(source) + ".")));
        }
        if (!images.isEmpty() || !curves.isEmpty()) {
            page.heading("The filters");
            page.note(
                    "These are the weights in the file's units, scaled to length 1. A band is a 95% interval for each weight.");
            images.forEach(page::add);
            page.figures(Ranking.first(curves, MOST_CURVES));
        }
    }

    /** The features of each column whose lags a term weighs, but for those on its grid. */
    private Map<String, int[]> series(int j, int[] onGrid) {
        Map<String, int[]> series = new LinkedHashMap<>();
        FeatureColumns columns = new FeatureColumns(model.schema());
        Map<String, IntStream.Builder> builders = new LinkedHashMap<>();
        for (int c = 0; c < model.schema().columns().size(); c++) {
            Column.Lag lag = model.schema().columns().get(c).lag();
            if (lag != null && Arrays.binarySearch(onGrid, columns.firstFeature(c)) < 0) {
                builders.computeIfAbsent(lag.source(), unused -> IntStream.builder())
                        .add(columns.firstFeature(c));
            }
        }
        builders.forEach(
                (source, features) -> series.put(source, features.build().toArray()));
        series.values().removeIf(features -> features.length < LEAST_LAGS || Dense.length(weights(j, features)) == 0);
        return series;
    }

    private double[] weights(int j, int[] features) {
        return model.indices().get(j).withSupport(features).weights();
    }

    /** How many rows back each feature lies; empty unless all are lags. */
    private double[] lags(int[] features) {
        FeatureColumns columns = new FeatureColumns(model.schema());
        double[] lags = Arrays.stream(features)
                .mapToObj(k -> model.schema().columns().get(columns.columnOf(k)).lag())
                .flatMap(Stream::ofNullable)
                .mapToDouble(Column.Lag::rows)
                .toArray();
        return lags.length == features.length ? lags : new double[0];
    }

    /** Whether the features run through the same increasing lags every {@code period} of them. */
    private boolean repeatsLags(int[] features, int period) {
        double[] lags = lags(features);
        return lags.length > 0 && IntStream.range(0, lags.length).allMatch(k -> lags[k] == lags[0] + k % period);
    }

    private Element curve(int j, int[] features) {
        boolean lagged = repeatsLags(features, features.length);
        double[] at = lagged
                ? lags(features)
                : IntStream.rangeClosed(1, features.length).asDoubleStream().toArray();
        double[] weights = weights(j, features);
        Chart chart = new Chart(Axis.whole(lagged ? "Lag, in rows" : "Position on the grid"), Axis.linear("Weight"))
                .add(Marks.level(0, Style.guide()));
        double[] errors = model.summary().terms().get(j).standardErrors();
        if (errors != null) {
            IndexTerm term = model.indices().get(j);
            // The errors of a linear part are those of its coefficients.
            double unit = words.isLinearPart(j) ? Math.abs(term.curve().slope(0)) : 1;
            double[] margins = Dense.scaled(
                    term.withWeights(errors).withSupport(features).weights(), Statistics.NORMAL_975 / unit);
            chart.add(Marks.band(
                    at,
                    IntStream.range(0, at.length)
                            .mapToDouble(k -> weights[k] - margins[k])
                            .toArray(),
                    IntStream.range(0, at.length)
                            .mapToDouble(k -> weights[k] + margins[k])
                            .toArray(),
                    Style.of(Palette.BLUE)));
        }
        return chart.add(Marks.line(at, weights, Style.of(Palette.BLUE))).svg();
    }

    private Element figure(int j, TermSummary.Filter filter) {
        int[] shape = filter.shape();
        String scales = Arrays.stream(filter.lengthScales())
                .mapToObj(length -> NumberText.significant(length, 2))
                .collect(Collectors.joining(", "));
        String caption = words.term(j) + ", with " + (shape.length == 1 ? "a length scale of " : "length scales of ")
                + scales + " cells.";
        if (shape.length == 1) {
            return Page.figure(curve(j, filter.features()), caption);
        }
        double[] weights = weights(j, filter.features());
        int last = shape.length - 1;
        boolean lagged = repeatsLags(filter.features(), shape[last]);
        if (shape.length == 2) {
            return Page.figure(
                    new Frames(shape[0], shape[1], List.of(""), List.of(weights), "weight").svg(),
                    caption + " The first axis runs down, and " + (lagged ? "the lags run" : "the second runs")
                            + " to the right.");
        }
        // Lags are the last axis, and each is a frame. Otherwise the leading axes are.
        int count = lagged ? shape[last] : weights.length / shape[last] / shape[last - 1];
        int size = weights.length / count;
        int columns = shape[lagged ? last - 1 : last];
        double[] ordered = lagged ? Dense.transposed(weights, size, count) : weights;
        Frames frames = new Frames(
                size / columns,
                columns,
                IntStream.range(0, count)
                        .mapToObj(f -> lagged ? "lag " + f : "frame " + (f + 1))
                        .toList(),
                IntStream.range(0, count)
                        .mapToObj(f -> Arrays.copyOfRange(ordered, f * size, (f + 1) * size))
                        .toList(),
                "weight");
        return Page.figure(frames.svg(), caption + " Cells run to the right, and then down.");
    }
}
