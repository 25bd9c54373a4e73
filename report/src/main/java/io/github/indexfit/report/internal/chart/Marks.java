package io.github.indexfit.report.internal.chart;

import io.github.indexfit.report.internal.page.Element;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;

/** The layers that a chart can hold. Values that an axis cannot show, such as NaN, leave a gap. */
public final class Marks {
    private static final int CLOUD_LAYERS = 12;
    private static final int SHADES = 8;
    private static final int FOOT_HEIGHT = 20;

    private Marks() {}

    public static Mark line(double[] x, double[] y, Style style) {
        return new Mark(List.of(x), List.of(y), style.label(), () -> lineKey(style), (across, up) -> {
            PathData path = new PathData();
            boolean drawing = false;
            for (int i = 0; i < x.length; i++) {
                boolean shown = across.shows(x[i]) && up.shows(y[i]);
                if (shown && drawing) {
                    path.line(across.pixel(x[i]), up.pixel(y[i]));
                } else if (shown) {
                    path.move(across.pixel(x[i]), up.pixel(y[i]));
                }
                drawing = shown;
            }
            return style.stroke(path, 2);
        });
    }

    public static Mark points(double[] x, double[] y, Style style) {
        return new Mark(List.of(x), List.of(y), style.label(), () -> pointKey(style), (across, up) -> {
            PathData path = new PathData();
            for (int i = 0; i < x.length; i++) {
                if (across.shows(x[i]) && up.shows(y[i])) {
                    path.marker(style.shape(), across.pixel(x[i]), up.pixel(y[i]));
                }
            }
            return style.markers(path);
        });
    }

    /** A line through marked points, with one entry in the legend. */
    public static Mark series(double[] x, double[] y, Style style) {
        Mark line = line(x, y, style);
        Mark points = points(x, y, style);
        return new Mark(
                line.xs,
                line.ys,
                style.label(),
                () -> Element.of("g").add(lineKey(style), pointKey(style)),
                (across, up) -> Element.of("g").add(line.painter.apply(across, up), points.painter.apply(across, up)));
    }

    /** Many small translucent dots. They are split over several paths, since overlaps within one path do not darken. */
    public static Mark cloud(double[] x, double[] y, Style style) {
        return new Mark(
                List.of(x), List.of(y), style.label(), () -> pointKey(style).set("opacity", 0.45), (across, up) -> {
                    boolean few = x.length < 200;
                    Element group =
                            Element.of("g").set("stroke-linecap", "round").set("stroke-opacity", few ? 0.55 : 0.3);
                    for (int layer = 0; layer < CLOUD_LAYERS; layer++) {
                        PathData path = new PathData();
                        for (int i = layer; i < x.length; i += CLOUD_LAYERS) {
                            if (across.shows(x[i]) && up.shows(y[i])) {
                                path.move(across.pixel(x[i]), up.pixel(y[i])).across(0);
                            }
                        }
                        group.add(path.stroke(style.colour(), few ? 6 : 4));
                    }
                    return group;
                });
    }

    /** Counts on an even grid over a rectangle of linear axes, shaded by their logarithm; {@code counts[0]} is lowest. */
    public static Mark density(double[] xRange, double[] yRange, long[][] counts, String label) {
        return new Mark(List.of(xRange), List.of(yRange), label, () -> areaKey(Palette.density(0.6)), (across, up) -> {
            double left = across.pixel(xRange[0]);
            double bottom = up.pixel(yRange[0]);
            double width = (across.pixel(xRange[1]) - left) / counts[0].length;
            double height = (bottom - up.pixel(yRange[1])) / counts.length;
            long most = java.util.Arrays.stream(counts)
                    .flatMapToLong(java.util.Arrays::stream)
                    .max()
                    .orElse(1);
            Map<Long, PathData> shades = new TreeMap<>();
            for (int row = 0; row < counts.length; row++) {
                for (int column = 0; column < counts[row].length; column++) {
                    if (counts[row][column] > 0) {
                        long shade = Math.round(SHADES * Math.log((double) counts[row][column]) / Math.log(most + 1.0));
                        shades.computeIfAbsent(shade, unused -> new PathData())
                                .move(left + column * width, bottom - (row + 0.5) * height)
                                .across(width + 0.2);
                    }
                }
            }
            Element group = Element.of("g").set("shape-rendering", "crispEdges");
            shades.forEach(
                    (shade, path) -> group.add(path.stroke(Palette.density((double) shade / SHADES), height + 0.2)));
            return group;
        });
    }

    /** The translucent area between two curves. */
    public static Mark band(double[] x, double[] low, double[] high, Style style) {
        BiFunction<AxisScale, AxisScale, Element> painter = (across, up) -> {
            PathData path = new PathData();
            int from = 0;
            for (int to = 0; to <= x.length; to++) {
                if (to == x.length || !across.shows(x[to]) || Double.isNaN(low[to]) || Double.isNaN(high[to])) {
                    if (from < to) {
                        path.move(across.pixel(x[from]), up.pixel(low[from]));
                        for (int i = from; i < to; i++) {
                            path.line(across.pixel(x[i]), up.pixel(high[i]));
                        }
                        for (int i = to - 1; i > from; i--) {
                            path.line(across.pixel(x[i]), up.pixel(low[i]));
                        }
                    }
                    from = to + 1;
                }
            }
            return path.fill(style.colour()).set("opacity", 0.25);
        };
        return new Mark(
                List.of(x),
                List.of(low, high),
                style.label(),
                () -> areaKey(style.colour()).set("opacity", 0.25),
                painter);
    }

    /** Upright error bars. */
    public static Mark errorBars(double[] x, double[] low, double[] high, Style style) {
        return segments(x, low, x, high, style, 1.2);
    }

    /** Straight lines from (x0, y0) to (x1, y1), that many pixels thick: level error bars, stems, or bars. */
    public static Mark segments(double[] x0, double[] y0, double[] x1, double[] y1, Style style, double thickness) {
        return new Mark(List.of(x0, x1), List.of(y0, y1), style.label(), () -> lineKey(style), (across, up) -> {
            PathData path = new PathData();
            for (int i = 0; i < x0.length; i++) {
                if (!Double.isNaN(x0[i] + y0[i] + x1[i] + y1[i])) {
                    path.move(across.pixel(x0[i]), up.pixel(y0[i])).line(across.pixel(x1[i]), up.pixel(y1[i]));
                }
            }
            return path.stroke(style.colour(), thickness);
        });
    }

    /** Bars from 0, between successive edges. */
    public static Mark histogram(double[] edges, double[] heights, Style style) {
        List<double[]> ys = List.of(heights, new double[1]);
        return new Mark(List.of(edges), ys, style.label(), () -> areaKey(style.colour()), (across, up) -> {
            PathData path = new PathData();
            for (int i = 0; i < heights.length; i++) {
                if (heights[i] > 0) {
                    double top = Math.min(up.pixel(heights[i]), up.pixel(0) - 1.5);
                    path.box(across.pixel(edges[i]) + 0.4, top, across.pixel(edges[i + 1]) - 0.4, up.pixel(0));
                }
            }
            return path.fill(style.colour());
        });
    }

    /** A low grey histogram along the foot of the chart, in equal steps. The vertical axis does not measure it. */
    public static Mark foot(double from, double to, double[] heights) {
        double most = java.util.Arrays.stream(heights).max().orElse(0);
        List<double[]> xs = List.of(new double[] {from, to});
        return new Mark(xs, List.of(), "", () -> areaKey(Palette.PALE), (across, up) -> {
            PathData path = new PathData();
            double step = (across.pixel(to) - across.pixel(from)) / heights.length;
            for (int i = 0; i < heights.length; i++) {
                if (heights[i] > 0) {
                    double left = across.pixel(from) + i * step;
                    double top = up.start() - 2 - FOOT_HEIGHT * heights[i] / most;
                    path.box(left + 0.4, top, left + step - 0.4, up.start());
                }
            }
            return path.fill(Palette.PALE);
        });
    }

    /** A line across the whole chart at height y. */
    public static Mark level(double y, Style style) {
        return new Mark(List.of(), List.of(new double[] {y}), style.label(), () -> lineKey(style), (across, up) -> {
            return style.stroke(new PathData().move(across.start(), up.pixel(y)).line(across.end(), up.pixel(y)), 1.2);
        });
    }

    /** A line up the whole chart at x. */
    public static Mark upright(double x, Style style) {
        return new Mark(List.of(new double[] {x}), List.of(), style.label(), () -> lineKey(style), (across, up) -> {
            return style.stroke(new PathData().move(across.pixel(x), up.start()).line(across.pixel(x), up.end()), 1.2);
        });
    }

    private static Element lineKey(Style style) {
        return style.stroke(new PathData().move(0, 0).across(22), 2);
    }

    private static Element pointKey(Style style) {
        return style.markers(new PathData().marker(style.shape(), 11, 0));
    }

    private static Element areaKey(String colour) {
        return new PathData().box(2, -5, 20, 5).fill(colour);
    }
}
