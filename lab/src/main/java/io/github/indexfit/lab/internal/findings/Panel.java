package io.github.indexfit.lab.internal.findings;

import io.github.indexfit.report.internal.chart.Axis;
import io.github.indexfit.report.internal.chart.Chart;
import io.github.indexfit.report.internal.chart.HeatMap;
import io.github.indexfit.report.internal.chart.Mark;
import io.github.indexfit.report.internal.chart.Marks;
import io.github.indexfit.report.internal.chart.Style;
import io.github.indexfit.report.internal.page.Element;
import io.github.indexfit.report.internal.page.HtmlTable;
import io.github.indexfit.report.internal.page.NumberText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One plot, with the measurements behind it.
 *
 * @param guides reference lines, drawn under the series
 */
public record Panel(String title, Kind kind, Axis across, Axis up, List<Series> series, List<Mark> guides) {
    /** More series than this cannot be told apart in one chart; the table and the CSV hold them all. */
    private static final int MOST_DRAWN = 7;

    private static final int MOST_TABULATED = 12;
    private static final int MOST_MARKED = 15;

    /** How the series are shown. */
    public enum Kind {
        /** Medians over seeds, with their ranges. */
        MEDIANS,
        /** Means over seeds, for outcomes of 0 and 1. */
        SHARES,
        /** A row of colours for each series, by its means. The vertical axis names the series. */
        SHARE_MAP,
        /** The same by the logarithm of its medians. */
        LOG_MAP
    }

    public static Panel of(String title, Axis across, Axis up, List<Series> series) {
        return new Panel(title, Kind.MEDIANS, across, up, series, List.of());
    }

    public Panel as(Kind newKind) {
        return new Panel(title, newKind, across, up, series, guides);
    }

    public Panel with(Mark... marks) {
        return new Panel(title, kind, across, up, series, List.of(marks));
    }

    /** The name of a grid point. */
    public String point(Series one, int i) {
        return across.kind() == Axis.Kind.CATEGORIES ? across.names().get(i) : Spread.figure(one.x()[i]);
    }

    public Element svg() {
        if (kind == Kind.SHARE_MAP || kind == Kind.LOG_MAP) {
            return heatMap();
        }
        Chart chart = new Chart(across, up).title(title);
        guides.forEach(chart::add);
        for (int s = 0; s < Math.min(MOST_DRAWN, series.size()); s++) {
            Series one = series.get(s);
            Style style = Style.series(s, one.name());
            double[] centre = kind == Kind.SHARES ? one.means() : one.medians();
            if (kind == Kind.MEDIANS) {
                List<Spread> spreads =
                        IntStream.range(0, centre.length).mapToObj(one::at).toList();
                double[] low = spreads.stream().mapToDouble(Spread::low).toArray();
                double[] high = spreads.stream().mapToDouble(Spread::high).toArray();
                chart.add(Marks.band(one.x(), low, high, style.labelled("")));
            }
            chart.add(
                    centre.length > MOST_MARKED
                            ? Marks.line(one.x(), centre, style)
                            : Marks.series(one.x(), centre, style));
        }
        return chart.svg();
    }

    private Element heatMap() {
        boolean log = kind == Kind.LOG_MAP;
        double[][] cells = series.stream()
                .map(one -> log
                        ? Arrays.stream(one.medians())
                                .map(value -> Double.isFinite(value) ? Math.log10(value) : Double.NaN)
                                .toArray()
                        : one.means())
                .toArray(double[][]::new);
        double[] shown = Arrays.stream(cells)
                .flatMapToDouble(Arrays::stream)
                .filter(Double::isFinite)
                .toArray();
        double low = log ? Math.floor(2 * Arrays.stream(shown).min().orElse(0)) / 2 : 0;
        double high = log ? Math.floor(2 * Arrays.stream(shown).max().orElse(0)) / 2 + 0.5 : 1;
        List<String> columns = IntStream.range(0, cells[0].length)
                .mapToObj(i -> point(series.get(0), i))
                .toList();
        return new HeatMap(
                        Axis.categories(across.label(), columns),
                        Axis.categories("", series.stream().map(Series::name).toList()),
                        cells,
                        low,
                        high,
                        (log ? "log₁₀ of " : "") + up.label())
                .svg(Chart.HALF);
    }

    String caption() {
        String omitted = series.size() > MOST_DRAWN ? " The table holds the other series." : "";
        return title
                + switch (kind) {
                    case MEDIANS -> ". Median and range over seeds." + omitted;
                    case SHARES, SHARE_MAP -> ". Share of seeds.";
                    case LOG_MAP -> ". Median over seeds; blank where the target was not reached.";
                };
    }

    /** A row for each series, at no more than a dozen grid points. */
    Element table() {
        Series first = series.get(0);
        int stride = (first.x().length + MOST_TABULATED - 1) / MOST_TABULATED;
        int[] points =
                IntStream.iterate(0, i -> i < first.x().length, i -> i + stride).toArray();
        List<String> headings = new ArrayList<>(List.of(across.label()));
        Arrays.stream(points).forEach(i -> headings.add(point(first, i)));
        HtmlTable table = new HtmlTable(headings);
        boolean shares = kind == Kind.SHARES || kind == Kind.SHARE_MAP;
        for (Series one : series) {
            List<String> cells = new ArrayList<>(List.of(one.name()));
            Arrays.stream(points)
                    .forEach(i -> cells.add(
                            shares
                                    ? NumberText.percent(one.means()[i])
                                    : one.at(i).text()));
            table.row(cells);
        }
        return table.element();
    }
}
