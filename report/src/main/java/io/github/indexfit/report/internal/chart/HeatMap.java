package io.github.indexfit.report.internal.chart;

import io.github.indexfit.report.internal.page.Element;
import io.github.indexfit.report.internal.page.LabelText;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A labelled matrix of colours. NaN cells stay blank. If {@code low} is negative the colours diverge from 0, and each
 * negative cell carries a minus sign, so that it survives printing in grey.
 *
 * @param values a row for each row name, from the top
 * @param meaning what the colour stands for
 */
public record HeatMap(Axis columns, Axis rows, double[][] values, double low, double high, String meaning) {

    /** Both axes must be {@link Axis#categories}. Up to 60 columns stay legible at {@link Chart#FULL}. */
    public Element svg(int mostWidth) {
        List<Ticks.Tick> rowNames = Ticks.of(AxisScale.covering(rows, List.of()), 0);
        List<Ticks.Tick> columnNames = Ticks.of(AxisScale.covering(columns, List.of()), 0);
        double left = Ticks.widest(rowNames) + 30;
        double cellWidth = Math.min(44, (mostWidth - left - 10) / Math.max(1, columnNames.size()));
        double cellHeight = Math.max(14, Math.min(24, cellWidth));
        double width = cellWidth * columnNames.size();
        double height = cellHeight * rowNames.size();
        boolean level = Ticks.widest(columnNames) + 4 <= cellWidth;
        double below = height + (level ? 14 : Ticks.widest(columnNames)) + 20;

        Element plot = cells(cellWidth, cellHeight);
        for (Ticks.Tick name : rowNames) {
            plot.add(Svg.text(name.label(), -6, (name.value() + 0.5) * cellHeight, "end"));
        }
        for (Ticks.Tick name : columnNames) {
            double x = (name.value() + 0.5) * cellWidth;
            plot.add(
                    level
                            ? Svg.text(name.label(), x, height + 12, "middle")
                            : Svg.turned(name.label(), x, height + 6, "end", 90));
        }
        plot.add(new PathData().box(0, 0, width, height).stroke(Palette.GREY, 1));
        plot.add(Svg.text(columns.label(), width / 2, below, "middle"));
        plot.add(Svg.turned(rows.label(), 9 - left, height / 2, "middle", 90));
        plot.add(Svg.moved(scale().key(), 0, below + 16));
        double top = Math.max(8, (LabelText.width(rows.label()) - height) / 2);
        double whole = left + Math.max(width, scale().width()) + 10;
        return Svg.canvas(whole, top + below + 48, meaning + " by " + rows.label() + " and " + columns.label())
                .add(Svg.moved(plot, left, top));
    }

    private Element cells(double width, double height) {
        Map<String, PathData> shades = new TreeMap<>();
        PathData signs = new PathData();
        PathData grid = new PathData();
        for (int row = 0; row < values.length; row++) {
            grid.move(0, row * height).across(values[row].length * width);
            for (int column = 0; column < values[row].length; column++) {
                double value = values[row][column];
                if (!Double.isNaN(value)) {
                    shades.computeIfAbsent(scale().colour(value), unused -> new PathData())
                            .move(column * width + 0.5, (row + 0.5) * height)
                            .across(width - 1);
                }
                if (value < 0) {
                    signs.move((column + 0.5) * width - 3, (row + 0.5) * height).across(6);
                }
            }
        }
        for (int column = 0; column < columns.names().size(); column++) {
            grid.move(column * width, 0).line(column * width, values.length * height);
        }
        Element group = Element.of("g").add(grid.stroke(Palette.GRID, 1));
        shades.forEach((colour, path) -> group.add(path.stroke(colour, height - 1)));
        return group.add(signs.stroke(Palette.INK, 1.2));
    }

    private ColourScale scale() {
        return new ColourScale(low, high, meaning);
    }
}
