package io.github.indexfit.report.internal.chart;

import java.util.List;

/**
 * What an axis shows. An end that is NaN is taken from the marks.
 *
 * @param names the categories, at positions 0, 1, …; from the top on a vertical axis
 */
public record Axis(String label, Kind kind, double low, double high, List<String> names) {

    /** How values are spaced and labelled. */
    public enum Kind {
        LINEAR,
        /** Linear, with ticks on whole numbers only. */
        WHOLE,
        /** Values that are not positive are left out. */
        LOG,
        CATEGORIES
    }

    public static Axis linear(String label) {
        return new Axis(label, Kind.LINEAR, Double.NaN, Double.NaN, List.of());
    }

    public static Axis whole(String label) {
        return new Axis(label, Kind.WHOLE, Double.NaN, Double.NaN, List.of());
    }

    public static Axis log(String label) {
        return new Axis(label, Kind.LOG, Double.NaN, Double.NaN, List.of());
    }

    public static Axis categories(String label, List<String> names) {
        return new Axis(label, Kind.CATEGORIES, -0.5, names.size() - 0.5, List.copyOf(names));
    }

    /** Fixes one end or both. Marks beyond them are clipped. */
    public Axis range(double from, double to) {
        return new Axis(label, kind, from, to, names);
    }

    /** The position of a value in the units in which this axis is evenly spaced. */
    double spaced(double value) {
        return kind == Kind.LOG ? Math.log10(value) : value;
    }
}
