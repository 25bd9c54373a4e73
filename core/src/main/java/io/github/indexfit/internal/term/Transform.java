package io.github.indexfit.internal.term;

import io.github.indexfit.internal.expression.Formula;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.penalty.Penalty;
import io.github.indexfit.internal.penalty.PrecisionKey;
import io.github.indexfit.internal.penalty.RootRow;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** A curve that one feature passes through before any term reads it. It is level beyond its end knots, so it is bounded. */
public record Transform(int feature, Spline curve) implements Serializable {
    /** Holds the feature within a range, and otherwise leaves it as it is. */
    public static Transform clamp(int feature, double lowest, double highest) {
        return new Transform(feature, Spline.straight(new SplineBasis(new double[] {lowest, highest}), 1, 0));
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
        return curve.intervals() == 1
                && Math.abs(curve.slope(lowest()) - curve.slope(highest())) <= 1e-9 * Math.abs(curve.slope(lowest()));
    }

    /** T at each point. NaN stays NaN. */
    public double[] values(double[] x) {
        return curve.values(clamped(x));
    }

    /** T′ at each point; 0 beyond the range. */
    public double[] slopes(double[] x) {
        double[] inside = clamped(x);
        double[] slopes = new double[x.length];
        curve.evaluate(inside, x.length, new double[x.length], slopes);
        for (int i = 0; i < x.length; i++) {
            slopes[i] = inside[i] == x[i] ? slopes[i] : 0;
        }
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
}
