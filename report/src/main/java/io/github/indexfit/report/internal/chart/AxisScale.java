package io.github.indexfit.report.internal.chart;

import java.util.List;

/** An axis with its ends settled, in {@link Axis#spaced} units, and laid from pixel {@code start} to {@code end}. */
record AxisScale(Axis axis, double low, double high, double start, double end) {
    private static final double MARGIN = 0.04;
    private static final double FARTHEST_PIXEL = 9999;

    /** Covers the values with a little room to spare, or a range around them if they are all equal. */
    static AxisScale covering(Axis axis, List<double[]> values) {
        double least = Double.POSITIVE_INFINITY;
        double most = Double.NEGATIVE_INFINITY;
        for (double[] some : values) {
            for (double value : some) {
                double at = axis.spaced(value);
                if (Double.isFinite(at)) {
                    least = Math.min(least, at);
                    most = Math.max(most, at);
                }
            }
        }
        least = Double.isFinite(axis.spaced(axis.low())) ? axis.spaced(axis.low()) : least;
        most = Double.isFinite(axis.spaced(axis.high())) ? axis.spaced(axis.high()) : most;
        if (!(most - least > Math.max(1e-13 * Math.abs(most), 1e-300))) {
            double middle = Double.isFinite(least) ? least : Double.isFinite(most) ? most : 0;
            double half = Math.abs(middle) < 1e-290 || axis.kind() != Axis.Kind.LINEAR ? 1 : Math.abs(middle) / 10;
            return new AxisScale(axis, middle - half, middle + half, 0, 1);
        }
        double margin = axis.kind() == Axis.Kind.CATEGORIES ? 0 : MARGIN * (most - least);
        return new AxisScale(axis, least - margin, most + margin, 0, 1);
    }

    AxisScale laid(double from, double to) {
        return new AxisScale(axis, low, high, from, to);
    }

    boolean shows(double value) {
        return Double.isFinite(axis.spaced(value));
    }

    /** A value that this axis cannot show goes far beyond its nearer end. */
    double pixel(double value) {
        double spaced = axis.kind() == Axis.Kind.LOG && value < 0 ? Double.NEGATIVE_INFINITY : axis.spaced(value);
        double pixel = start + (end - start) * ((spaced - low) / (high - low));
        return Math.max(-FARTHEST_PIXEL, Math.min(FARTHEST_PIXEL, pixel));
    }
}
