package io.github.indexfit.lab.internal.findings;

import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.report.internal.page.NumberText;

/** The median and the range of a figure over seeds. An infinite figure stands for a search that ran out of its grid. */
public record Spread(double median, double low, double high) {

    /** A figure that is undefined for any seed is undefined. */
    public static Spread of(double[] perSeed) {
        double[] sorted = Statistics.sorted(perSeed);
        int last = sorted.length - 1;
        if (last < 0 || Double.isNaN(sorted[last])) {
            return new Spread(Double.NaN, Double.NaN, Double.NaN);
        }
        return new Spread((sorted[last / 2] + sorted[(last + 1) / 2]) / 2, sorted[0], sorted[last]);
    }

    /** As in "0.51 (0.48 to 0.55)". */
    public String text() {
        String range = figure(low).equals(figure(high)) ? "" : " (" + figure(low) + " to " + figure(high) + ")";
        return figure(median) + range;
    }

    /** A count in full, and anything else to three digits. */
    public static String figure(double value) {
        if (value == Double.POSITIVE_INFINITY) {
            return "not reached";
        }
        return value == (int) value ? NumberText.count((int) value) : NumberText.brief(value);
    }
}
