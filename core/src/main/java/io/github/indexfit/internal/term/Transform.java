package io.github.indexfit.internal.term;

import io.github.indexfit.internal.expression.Formula;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.penalty.Penalty;
import io.github.indexfit.internal.penalty.PrecisionKey;
import io.github.indexfit.internal.penalty.RootRow;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** A curve that one feature passes through before any term reads it. It is level beyond its end knots, so it is bounded. */
public record Transform(int feature, Spline curve) implements Serializable {
    /** Holds the feature within a range, and otherwise leaves it as it is. */
    public static Transform clamp(int feature, double lowest, double highest) {
        return new Transform(feature, Spline.straight(new SplineBasis(new double[] {lowest, highest}), 1, 0));
    }

    /** A spline that follows a function, with its values at the basis's sites as coefficients. */
    public static Transform following(int feature, SplineBasis basis, DoubleUnaryOperator function) {
        double[] coefficients = new double[basis.size()];
        Arrays.setAll(coefficients, f -> function.applyAsDouble(basis.site(f)));
        return new Transform(feature, new Spline(basis, coefficients));
    }

    /** This transform, moved and scaled to mean 0 and variance 1 on these values. */
    public Transform standardised(double[] x) {
        double[] values = values(x);
        double mean = Statistics.mean(values);
        double deviation = Math.max(Statistics.deviation(values), 1e-12);
        return withParameters(Arrays.stream(curve.parameters())
                .map(c -> (c - mean) / deviation)
                .toArray());
    }

    /** Reads the fields of its curve. */
    public static Transform read(int feature, CurveFields fields) {
        return new Transform(feature, Spline.read(fields));
    }

    public double lowest() {
        return curve.basis().origin(0);
    }

    public double highest() {
        return curve.basis().origin(curve.basis().pieces() - 1);
    }

    /** Whether it only holds the feature within a range. */
    public boolean isClamp() {
        double[] coefficients = curve.parameters();
        double rounding = 1e-12 * (Math.abs(lowest()) + Math.abs(highest()));
        return curve.intervals() == 1
                && IntStream.range(0, size())
                        .allMatch(f -> Math.abs(coefficients[f] - curve.basis().site(f)) <= rounding);
    }

    /** T at each point. NaN stays NaN. */
    public double[] values(double[] x) {
        return curve.values(clamped(x));
    }

    /** Half of the narrowest interval. Knots lie at values of the column, so the data says nothing of a finer scale. */
    public double resolution() {
        double[] knots = curve.basis().knots();
        return IntStream.range(1, knots.length)
                        .mapToDouble(k -> knots[k] - knots[k - 1])
                        .min()
                        .orElseThrow()
                / 2;
    }

    /**
     * The slope of T's chord over its {@link #resolution} on either side of each point; 0 beyond the range. At an end the chord
     * runs to the middle knot: many rows may share that value, as zeros do, and the data says least about the slope there.
     */
    public double[] slopes(double[] x) {
        double step = resolution();
        double middle = curve.basis().origin(curve.basis().pieces() / 2);
        double low = lowest() + 1e-9 * step;
        double high = highest() - 1e-9 * step;
        double[] below = clamped(Arrays.stream(x)
                .map(value -> value >= high ? middle : value - step)
                .toArray());
        double[] above = clamped(Arrays.stream(x)
                .map(value -> value <= low ? Math.max(middle, value + step) : value + step)
                .toArray());
        double[] inside = clamped(x);
        double[] slopes = curve.values(above);
        double[] lower = curve.values(below);
        Arrays.setAll(
                slopes,
                i -> Math.abs(inside[i] - x[i]) <= 1e-9 * step ? (slopes[i] - lower[i]) / (above[i] - below[i]) : 0);
        return slopes;
    }

    /** T′ at each point: 0 beyond the range, and at an end the slope from inside. */
    public double[] derivatives(double[] x) {
        double[] inside = clamped(x);
        double[] slopes = new double[x.length];
        curve.evaluate(inside, x.length, new double[x.length], slopes);
        double rounding = 1e-9 * resolution();
        Arrays.setAll(slopes, i -> Math.abs(inside[i] - x[i]) > rounding ? 0 : slopes[i]);
        return slopes;
    }

    /** Writes factors[i] · ∂T/∂θ[k] at x[i] to {@code out[i · stride + at + k]}, which holds 0. */
    public void jacobian(double[] x, double[] factors, double[] out, int stride, int at) {
        curve.jacobian(clamped(x), x.length, x, x, factors, out, stride, at);
    }

    private double[] clamped(double[] x) {
        double lowest = lowest();
        double highest = highest();
        double[] inside = new double[x.length];
        for (int i = 0; i < x.length; i++) {
            inside[i] = x[i] < lowest ? lowest : x[i] > highest ? highest : x[i];
        }
        return inside;
    }

    public int size() {
        return curve.basis().size();
    }

    public Transform withParameters(double[] parameters) {
        return new Transform(feature, curve.withParameters(parameters));
    }

    /** The transform x ↦ T(scale · x + shift), on another feature. */
    public Transform reading(int other, double scale, double shift) {
        return new Transform(other, curve.rescaled(1, scale, shift));
    }

    /**
     * The squared second differences of the coefficients, less the part that a straight line has. Knots follow the feature's quantiles, so the penalty leaves both the feature and its normal score free.
     *
     * @param at the position of the first coefficient among the solver's parameters
     */
    public Penalty penalty(int at) {
        int size = size();
        double[] line = new double[size - 2];
        for (int f = 0; f < line.length; f++) {
            line[f] = curve.basis().site(f)
                    - 2 * curve.basis().site(f + 1)
                    + curve.basis().site(f + 2);
        }
        // A Householder reflection takes the line's differences to the first axis, which is then left out.
        double[] normal = Dense.unit(line);
        normal[0] += Math.copySign(1, normal[0]);
        normal = Dense.unit(normal);
        List<RootRow> root = new ArrayList<>();
        for (int r = 1; r < line.length; r++) {
            double[] row = new double[size];
            for (int f = 0; f < line.length; f++) {
                double entry = (f == r ? 1 : 0) - 2 * normal[r] * normal[f];
                row[f] += entry;
                row[f + 1] -= 2 * entry;
                row[f + 2] += entry;
            }
            root.add(RootRow.consecutive(at, 1, row));
        }
        return new Penalty(root, new PrecisionKey(PrecisionKey.Part.TRANSFORM, feature), Penalty.Kind.ROUGHNESS);
    }

    /** T(x), for export. */
    public <T> T formula(Formula<T> formula, T x) {
        T atLeast = formula.times(formula.atMost(formula.times(x, -1), -lowest()), -1);
        return curve.formula(formula, formula.atMost(atLeast, highest()));
    }

    /** x / √(1 + (x / 4)²) of the feature in robust deviations from its median, standardised: straight in the middle, and short in the tails. */
    public static Transform softClip(int feature, double[] sorted, int intervals) {
        double median = Statistics.quantile(sorted, 0.5);
        double spread = Statistics.robustSpread(sorted);
        return following(
                        feature,
                        straight(feature, sorted, intervals).curve().basis(),
                        x -> (x - median) / Math.hypot(spread, (x - median) / 4))
                .standardised(sorted);
    }

    /** Writes the four basis functions that are not 0 at x to {@code out} from {@code at}, and returns the number of the first. */
    public int nonZeros(double x, double[] out, int at) {
        double lowest = lowest();
        double highest = highest();
        return curve.basis().nonZeros(x < lowest ? lowest : x > highest ? highest : x, out, at);
    }

    /** The feature itself, on knots at the quantiles of its values, of which at least three must differ. */
    public static Transform straight(int feature, double[] sorted, int intervals) {
        return following(
                feature, Knots.atQuantiles(sorted, Math.min(intervals, Statistics.distinct(sorted) - 1)), x -> x);
    }
}
