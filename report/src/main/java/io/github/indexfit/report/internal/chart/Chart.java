package io.github.indexfit.report.internal.chart;

import io.github.indexfit.report.internal.chart.Ticks.Tick;
import io.github.indexfit.report.internal.page.Element;
import io.github.indexfit.report.internal.page.LabelText;
import java.util.ArrayList;
import java.util.List;

/**
 * Marks on two axes, drawn in the order in which they were added.
 *
 * <pre>{@code
 * new Chart(Axis.log("Rows"), Axis.linear("Overlap").range(0, 1))
 *         .add(Marks.series(rows, overlap, Style.series(0, "tensor PCA")))
 *         .svg();
 * }</pre>
 */
public final class Chart {
    /** The width of a chart that stands beside another on a page. */
    public static final int HALF = 470;
    /** The width of a chart that stands beside two others. */
    public static final int THIRD = 310;
    /** The width of a chart that stands alone. */
    public static final int FULL = 960;

    private static final int LINE = 18;
    private static final int RIGHT = 14;
    /** The most pixels that a category's name takes. */
    static final int LONGEST_NAME = 235;

    private final Axis horizontal;
    private final Axis vertical;
    private final List<Mark> marks = new ArrayList<>();
    private String title = "";
    private int width = HALF;
    private int plotHeight = 250;

    public Chart(Axis horizontal, Axis vertical) {
        this.horizontal = horizontal;
        this.vertical = vertical;
    }

    public Chart title(String text) {
        title = text;
        return this;
    }

    /** The whole width, and the height of the plotting area alone, in pixels. */
    public Chart size(int wholeWidth, int innerHeight) {
        width = wholeWidth;
        plotHeight = innerHeight;
        return this;
    }

    public Chart add(Mark mark) {
        marks.add(mark);
        return this;
    }

    public Element svg() {
        AxisScale up = AxisScale.covering(
                vertical, marks.stream().flatMap(mark -> mark.ys.stream()).toList());
        up = vertical.kind() == Axis.Kind.CATEGORIES ? up.laid(0, plotHeight) : up.laid(plotHeight, 0);
        List<Tick> upTicks =
                Ticks.fitted(Ticks.of(up, Math.max(3, plotHeight / 32)), Math.min(LONGEST_NAME, width / 2.0));
        double left = Math.ceil(
                Math.max(30, Ticks.widest(upTicks)) + (vertical.label().isEmpty() ? 10 : 30));
        double plotWidth = width - left - RIGHT;
        AxisScale across = AxisScale.covering(
                        horizontal,
                        marks.stream().flatMap(mark -> mark.xs.stream()).toList())
                .laid(0, plotWidth);

        Element plot = Element.of("g");
        drawAxes(plot, across, up, upTicks);
        // An inner svg element clips its content, and needs no id that could clash with another chart's.
        Element clipped = Element.of("svg").set("width", plotWidth).set("height", plotHeight);
        for (Mark mark : marks) {
            clipped.add(mark.painter.apply(across, up));
        }
        plot.add(
                clipped,
                Svg.text(LabelText.fit(horizontal.label(), plotWidth), plotWidth / 2, plotHeight + 32, "middle"));
        plot.add(
                Svg.turned(LabelText.fit(vertical.label(), plotHeight + 30), 9 - left, plotHeight / 2.0, "middle", 90));
        int legendLines = drawLegend(plot, plotWidth);
        double titleAt = Math.max(0, Math.min(left, width - LabelText.width(title) / 0.88));
        int top = title.isEmpty() ? 8 : 28;
        String description = (title.isEmpty() ? "" : title + ": ")
                + vertical.label()
                + (vertical.label().isEmpty() || horizontal.label().isEmpty() ? "" : " against ")
                + horizontal.label();
        return Svg.canvas(width, top + plotHeight + 44 + LINE * legendLines, description)
                .add(Svg.text(LabelText.fit(title, width * 0.88), titleAt, 12, "start")
                        .set("font-weight", "bold"))
                .add(Svg.moved(plot, left, top));
    }

    private void drawAxes(Element plot, AxisScale across, AxisScale up, List<Tick> upTicks) {
        PathData grid = new PathData();
        for (Tick tick : upTicks) {
            double y = up.pixel(tick.value());
            grid.move(0, y).across(across.end());
            plot.add(Svg.text(tick.label(), -6, y, "end"));
        }
        for (Tick tick : Ticks.across(across, across.end())) {
            double x = across.pixel(tick.value());
            grid.move(x, 0).line(x, plotHeight);
            double inside = Math.min(x, across.end() + RIGHT - LabelText.width(tick.label()) / 2);
            plot.add(Svg.text(tick.label(), inside, plotHeight + 13, "middle"));
        }
        plot.add(grid.stroke(Palette.GRID, 1));
        plot.add(new PathData()
                .move(0, 0)
                .line(0, plotHeight)
                .across(across.end())
                .stroke(Palette.GREY, 1));
    }

    /** Flows the entries under the plot, and returns the lines that they take. */
    private int drawLegend(Element plot, double room) {
        int lines = 0;
        double x = room;
        for (Mark mark : marks) {
            if (!mark.label.isEmpty()) {
                String label = LabelText.fit(mark.label, room - 26);
                double length = 26 + LabelText.width(label);
                if (x + length > room) {
                    x = 0;
                    lines++;
                }
                double y = plotHeight + 34 + LINE * lines;
                plot.add(Svg.moved(mark.key.get(), x, y), Svg.text(label, x + 26, y, "start"));
                x += length + 12;
            }
        }
        return lines;
    }
}
