package io.github.indexfit.report.internal.aggregate;

import java.util.List;

/**
 * The partial dependence on one column: the mean prediction when every row is given one value of it.
 *
 * @param position the column's place in the schema
 * @param values increasing values of a number; none for a category or a number with two values
 * @param means the mean prediction at each of those values
 * @param histogram where the rows lie among those values
 * @param levels the levels, or a number's two values, and then its gaps if the rows have any
 */
public record Dependence(int position, double[] values, double[] means, Histogram histogram, List<Level> levels) {

    /** The weight of the rows in each of some equal steps of a range. */
    public record Histogram(PlotRange range, double[] weights) {}

    /** One level, with its share of the rows and the mean prediction there. */
    public record Level(String name, double share, double mean) {}
}
