package io.github.indexfit.report.internal.survey;

import java.io.Serializable;
import java.util.Arrays;

/** The stretch of a variable that a plot shows. */
public record Window(double low, double high) implements Serializable {
    private static final double TAIL = 0.01;
    private static final double REACH = 2;

    /** From least to most, unless that would squeeze the middle 98% of the sorted sample into a sliver. */
    static Window of(double least, double most, double[] sorted) {
        int cut = (int) Math.ceil(TAIL * sorted.length);
        if (sorted.length < 20 || sorted[cut] == sorted[sorted.length - 1 - cut]) {
            return new Window(least, most);
        }
        double from = sorted[cut];
        double to = sorted[sorted.length - 1 - cut];
        double reach = REACH * (to - from);
        return new Window(least < from - reach ? from - reach / 2 : least, most > to + reach ? to + reach / 2 : most);
    }

    public boolean contains(double value) {
        return value >= low && value <= high;
    }

    /** Which of that many equal cells holds a value that this window contains. */
    int cell(double value, int cells) {
        return Math.min(cells - 1, (int) (cells * ((value - low) / (high - low))));
    }

    /** That many equal steps from low to high, with both ends. */
    public double[] steps(int count) {
        double[] steps = new double[count + 1];
        Arrays.setAll(steps, k -> low + (high - low) * k / count);
        return steps;
    }
}
