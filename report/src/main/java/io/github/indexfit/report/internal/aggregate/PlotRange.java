package io.github.indexfit.report.internal.aggregate;

import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.DoubleStream;

/** The stretch of a variable that a plot shows. */
public record PlotRange(double low, double high) implements Serializable {
    private static final double TAIL = 0.01;
    private static final double REACH = 2;

    /** The whole range, unless outliers would leave only a small part of it to the middle 98% of the sorted sample. */
    static PlotRange of(double least, double most, double[] sorted) {
        int cut = (int) Math.ceil(TAIL * sorted.length);
        if (sorted.length < 20 || sorted[cut] == sorted[sorted.length - 1 - cut]) {
            return new PlotRange(least, most);
        }
        double from = sorted[cut];
        double to = sorted[sorted.length - 1 - cut];
        double reach = REACH * (to - from);
        return new PlotRange(
                least < from - reach ? from - reach / 2 : least, most > to + reach ? to + reach / 2 : most);
    }

    public double length() {
        return high - low;
    }

    public boolean contains(double value) {
        return value >= low && value <= high;
    }

    /**
     * Where to cut this window into about that many bins of equal count. A wide bin is cut again, since the mean of a
     * long stretch of a curve lies off the curve.
     */
    double[] cuts(double[] sorted, int bins) {
        DoubleStream.Builder cuts = DoubleStream.builder();
        double from = low;
        for (int b = 1; b <= bins; b++) {
            double to = b == bins ? high : sorted[b * sorted.length / bins];
            int pieces = Math.max(1, (int) (bins * (to - from) / (high - low)));
            for (int piece = 1; piece < pieces; piece++) {
                cuts.add(from + (to - from) * piece / pieces);
            }
            if (b < bins) {
                cuts.add(to);
            }
            from = to;
        }
        return cuts.build().distinct().toArray();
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
