package io.github.indexfit.cli.internal.summary;

import io.github.indexfit.cli.internal.shell.Printable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A small plot of a function, in ASCII. */
final class TextPlot {
    /** The number of values plotted. */
    static final int COLUMNS = 61;

    /** Each line shows three heights, from the top down. */
    private static final String MARKS = "'-.";

    private TextPlot() {}

    /** The abscissa of a column. */
    static double at(int column, double from, double to) {
        return from + (to - from) * column / (COLUMNS - 1);
    }

    /** Plots a value for each column, in that many lines above the axis. Values that are not finite leave a gap. */
    static List<String> of(double[] values, double from, double to, int height, String label) {
        double low = Double.POSITIVE_INFINITY;
        double high = Double.NEGATIVE_INFINITY;
        for (double value : values) {
            if (Double.isFinite(value)) {
                low = Math.min(low, value);
                high = Math.max(high, value);
            }
        }
        if (!(high > low)) {
            return List.of("  (constant at " + Figures.of(high) + ")");
        }
        char[][] grid = new char[height][COLUMNS];
        for (char[] line : grid) {
            Arrays.fill(line, ' ');
        }
        int levels = MARKS.length() * height;
        for (int c = 0; c < COLUMNS; c++) {
            if (Double.isFinite(values[c])) {
                int level = (int) Math.round((high - values[c]) / (high - low) * (levels - 1));
                grid[level / MARKS.length()][c] = MARKS.charAt(level % MARKS.length());
            }
        }
        String top = Figures.apart(high, high - low);
        String bottom = Figures.apart(low, high - low);
        int margin = 2 + Math.max(top.length(), bottom.length());
        List<String> lines = new ArrayList<>();
        for (int r = 0; r < height; r++) {
            String side = r == 0 ? top : r == height - 1 ? bottom : "";
            lines.add(" ".repeat(margin - side.length()) + side + " |" + String.valueOf(grid[r]));
        }
        lines.add(" ".repeat(margin) + " +" + "-".repeat(COLUMNS));
        String left = Figures.apart(from, to - from);
        String right = Figures.apart(to, to - from);
        int gap = Math.max(2, COLUMNS - left.length() - right.length() - Printable.width(label));
        lines.add(" ".repeat(margin + 2) + left + " ".repeat(gap / 2) + label + " ".repeat(gap - gap / 2) + right);
        return lines;
    }
}
