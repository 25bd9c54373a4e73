package io.github.indexfit.report.internal.chart;

import io.github.indexfit.report.internal.page.Element;
import io.github.indexfit.report.internal.page.NumberText;

/** An SVG path in pixels, written compactly. */
final class PathData {
    private final StringBuilder data = new StringBuilder();

    PathData move(double x, double y) {
        return command('M', x, y);
    }

    PathData line(double x, double y) {
        return command('L', x, y);
    }

    /** A level line from the current point. One of length 0 with round caps is the shortest way to write a dot. */
    PathData across(double length) {
        data.append('h').append(NumberText.fixed(length, 1));
        return this;
    }

    PathData box(double left, double top, double right, double bottom) {
        return move(left, top)
                .line(right, top)
                .line(right, bottom)
                .line(left, bottom)
                .close();
    }

    PathData close() {
        data.append('z');
        return this;
    }

    PathData marker(Style.Shape shape, double x, double y) {
        return switch (shape) {
            case CIRCLE -> circle(x, y, 3);
            case RING -> circle(x, y, 5);
            case SQUARE -> box(x - 3, y - 3, x + 3, y + 3);
            case TRIANGLE ->
                move(x, y - 4).line(x + 4, y + 3).line(x - 4, y + 3).close();
            case DIAMOND ->
                move(x, y - 4).line(x + 4, y).line(x, y + 4).line(x - 4, y).close();
        };
    }

    Element stroke(String colour, double width) {
        return fill("none").set("stroke", colour).set("stroke-width", width);
    }

    Element fill(String colour) {
        return Element.of("path").set("d", data.toString()).set("fill", colour);
    }

    private PathData circle(double x, double y, int radius) {
        move(x - radius, y);
        for (int side : new int[] {2, -2}) {
            data.append('a').append(radius).append(' ').append(radius);
            data.append(" 0 1 0 ").append(side * radius).append(" 0");
        }
        return close();
    }

    private PathData command(char letter, double x, double y) {
        data.append(letter).append(NumberText.fixed(x, 1)).append(' ').append(NumberText.fixed(y, 1));
        return this;
    }
}
