package io.github.indexfit.report.internal.chart;

import io.github.indexfit.report.internal.page.Element;
import java.util.List;

/**
 * How a mark looks.
 *
 * @param dashes an SVG dash array; empty for a solid line
 * @param label its entry in the legend; empty for none
 */
public record Style(String colour, String dashes, Shape shape, String label) {
    private static final List<String> DASHES = List.of("", "7 3", "2 3", "9 3 2 3", "4 4");

    /** The shape of a point's marker. */
    public enum Shape {
        CIRCLE,
        SQUARE,
        TRIANGLE,
        DIAMOND,
        RING
    }

    public static Style of(String colour) {
        return new Style(colour, "", Shape.CIRCLE, "");
    }

    /** The style of series 0, 1, …, which differ in dashes and shape as well as colour, to survive printing in grey. */
    public static Style series(int number, String label) {
        return new Style(
                Palette.SERIES.get(number % Palette.SERIES.size()),
                DASHES.get(number % DASHES.size()),
                Shape.values()[number % Shape.values().length],
                label);
    }

    /** A dashed grey line for reference. */
    public static Style guide() {
        return new Style(Palette.GREY, "5 4", Shape.CIRCLE, "");
    }

    public Style labelled(String text) {
        return new Style(colour, dashes, shape, text);
    }

    public Style shaped(Shape newShape) {
        return new Style(colour, dashes, newShape, label);
    }

    Element stroke(PathData path, double width) {
        Element line = path.stroke(colour, width).set("stroke-linejoin", "round");
        return dashes.isEmpty() ? line : line.set("stroke-dasharray", dashes);
    }

    Element markers(PathData path) {
        return shape == Shape.RING ? path.stroke(colour, 1.5) : path.fill(colour);
    }
}
