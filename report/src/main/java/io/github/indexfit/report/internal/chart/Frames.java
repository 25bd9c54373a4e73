package io.github.indexfit.report.internal.chart;

import io.github.indexfit.report.internal.page.Element;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Images of one size side by side, on one scale of colours that diverge from 0.
 *
 * @param frames each one's values, row after row from the top
 * @param meaning what the colour stands for
 */
public record Frames(int rows, int columns, List<String> titles, List<double[]> frames, String meaning) {
    private static final int GAP = 8;
    private static final int TITLE = 18;

    /** The longer side of a lone image, and the least of a frame among many, in pixels. */
    private static final int LONE_SIDE = 320;

    private static final int LEAST_SIDE = 70;

    /** Frames wrap within {@link Chart#FULL}. */
    public Element svg() {
        double largest = frames.stream()
                .flatMapToDouble(Arrays::stream)
                .map(Math::abs)
                .max()
                .orElse(0);
        ColourScale scale =
                new ColourScale(-Math.max(largest, Double.MIN_NORMAL), Math.max(largest, Double.MIN_NORMAL), meaning);
        double side = Math.max(LEAST_SIDE, Math.min(LONE_SIDE, (double) Chart.FULL / frames.size() - GAP));
        // A long thin image is stretched, so that its shorter side can be seen.
        double width = Math.max(side / 2, side * columns / Math.max(rows, columns));
        double height = Math.max(side / 2, side * rows / Math.max(rows, columns));
        int across = Math.min(frames.size(), (int) ((Chart.FULL + 1) / (width + GAP)));
        int lines = (frames.size() + across - 1) / across;
        double below = lines * (TITLE + height + GAP);
        Element canvas =
                Svg.canvas(Math.max(across * (width + GAP), scale.width()), below + 34, meaning + " on a grid");
        for (int f = 0; f < frames.size(); f++) {
            int line = f / across;
            Element frame = image(frames.get(f), scale, width, height)
                    .add(new PathData().box(0, 0, width, height).stroke(Palette.GREY, 1))
                    .add(Svg.text(titles.get(f), width / 2, -TITLE / 2.0, "middle"));
            canvas.add(Svg.moved(frame, 1 + f % across * (width + GAP), TITLE + line * (TITLE + height + GAP)));
        }
        return canvas.add(Svg.moved(scale.key(), 1, below + 4));
    }

    /** Values within half a shade of 0 stay white, so that noise of either sign does not read as a pattern. */
    private Element image(double[] values, ColourScale scale, double width, double height) {
        Map<String, PathData> shades = new TreeMap<>();
        for (int at = 0; at < values.length; at++) {
            int row = at / columns;
            if (scale.isVisible(values[at])) {
                shades.computeIfAbsent(scale.colour(values[at]), unused -> new PathData())
                        .move(at % columns * width / columns, (row + 0.5) * height / rows)
                        .across(width / columns + 0.2);
            }
        }
        Element image = Element.of("g").set("shape-rendering", "crispEdges");
        shades.forEach((colour, path) -> image.add(path.stroke(colour, height / rows + 0.2)));
        return image;
    }
}
