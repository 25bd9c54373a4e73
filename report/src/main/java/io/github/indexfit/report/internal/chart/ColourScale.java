package io.github.indexfit.report.internal.chart;

import io.github.indexfit.report.internal.page.Element;
import io.github.indexfit.report.internal.page.LabelText;
import io.github.indexfit.report.internal.page.NumberText;

/**
 * Colours for values. If {@code low} is negative they diverge from 0.
 *
 * @param meaning what the colour stands for
 */
record ColourScale(double low, double high, String meaning) {
    private static final int SHADES = 10;
    private static final int KEY_STEP = 8;

    /** That of the {@link #key}. */
    double width() {
        return (2 * SHADES + 2) * KEY_STEP + LabelText.width(meaning);
    }

    Element key() {
        Element key = Element.of("g");
        for (int step = 0; step <= 2 * SHADES; step++) {
            String colour = colour(low + (high - low) * step / (2 * SHADES));
            key.add(new PathData()
                    .move(step * KEY_STEP, 5)
                    .across(KEY_STEP + 0.3)
                    .stroke(colour, 10));
        }
        double end = (2 * SHADES + 1) * KEY_STEP;
        return key.add(
                Svg.text(NumberText.significant(low, 2), 0, 20, "start"),
                Svg.text(NumberText.significant(high, 2), end, 20, "end"),
                Svg.text(meaning, end + KEY_STEP, 5, "start"));
    }

    String colour(double value) {
        if (low < 0) {
            double size = Math.ceil(SHADES * Math.abs(value) / Math.max(-low, high)) / SHADES;
            return Palette.diverging(Math.copySign(size, value));
        }
        return Palette.sequential(Math.rint(2 * SHADES * (value - low) / (high - low)) / (2 * SHADES));
    }

    boolean isVisible(double value) {
        return Math.abs(value) > high / (2 * SHADES);
    }
}
