package io.github.indexfit.report.internal.chart;

import io.github.indexfit.report.internal.page.Element;
import io.github.indexfit.report.internal.page.NumberText;

/** The SVG elements that every kind of chart needs. */
final class Svg {
    private Svg() {}

    /** A white canvas, with a description for readers who cannot see it. */
    static Element canvas(double width, double height, String description) {
        return Element.of("svg")
                .set("xmlns", "http://www.w3.org/2000/svg")
                .set("width", width)
                .set("height", height)
                .set("viewBox", "0 0 " + NumberText.fixed(width, 2) + " " + NumberText.fixed(height, 2))
                .set("role", "img")
                .set("aria-label", description)
                .set("font-family", "Helvetica,Arial,sans-serif")
                .set("font-size", 12)
                .set("fill", Palette.INK)
                .add(new PathData().box(0, 0, width, height).fill("#fff"));
    }

    /** Text whose {@code anchor}, which is start, middle or end, lies at x, and whose middle lies at y. */
    static Element text(String text, double x, double y, String anchor) {
        return Element.of("text", text).set("x", x).set("y", y + 4).set("text-anchor", anchor);
    }

    /** Text turned anticlockwise about its anchor. */
    static Element turned(String text, double x, double y, String anchor, int degrees) {
        return text(text, 0, 0, anchor).set("transform", translation(x, y) + " rotate(" + -degrees + ")");
    }

    static Element moved(Element element, double x, double y) {
        return Element.of("g").set("transform", translation(x, y)).add(element);
    }

    private static String translation(double x, double y) {
        return "translate(" + NumberText.fixed(x, 1) + " " + NumberText.fixed(y, 1) + ")";
    }
}
