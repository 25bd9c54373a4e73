package io.github.indexfit.report.internal;

import io.github.indexfit.report.internal.chart.Axis;
import io.github.indexfit.report.internal.chart.Chart;
import io.github.indexfit.report.internal.chart.Marks;
import io.github.indexfit.report.internal.chart.Palette;
import io.github.indexfit.report.internal.chart.Style;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A named value on each line, as a dot with its interval or as a bar from 0. */
final class DotPlot {
    private static final int LINE = 22;

    private DotPlot() {}

    /** A margin that is NaN draws no interval. */
    static Chart intervals(String meaning, List<String> names, double[] values, double[] margins) {
        double[] lines = lines(values.length);
        double[] low = new double[values.length];
        double[] high = new double[values.length];
        Arrays.setAll(low, i -> values[i] - margins[i]);
        Arrays.setAll(high, i -> values[i] + margins[i]);
        return frame(meaning, names)
                .add(Marks.segments(low, lines, high, lines, Style.of(Palette.BLUE), 2))
                .add(Marks.points(values, lines, Style.of(Palette.INK)));
    }

    static Chart bars(String meaning, List<String> names, double[] values) {
        double[] lines = lines(values.length);
        return frame(meaning, names)
                .add(Marks.segments(new double[values.length], lines, values, lines, Style.of(Palette.BLUE), 11));
    }

    private static Chart frame(String meaning, List<String> names) {
        return new Chart(Axis.linear(meaning), Axis.categories("", names))
                .size(Chart.HALF, LINE * Math.max(2, names.size()))
                .add(Marks.upright(0, Style.guide()));
    }

    private static double[] lines(int count) {
        return IntStream.range(0, count).asDoubleStream().toArray();
    }
}
