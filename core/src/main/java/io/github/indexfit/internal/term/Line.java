package io.github.indexfit.internal.term;

import io.github.indexfit.internal.expression.Formula;
import java.util.List;
import java.util.Map;

/** g(z) = slope · z + level: the linear part of a model. */
public record Line(double slope, double level) implements Curve {
    static final String TYPE = "line";

    static Line read(CurveFields fields) {
        return new Line(fields.number("slope"), fields.number("level"));
    }

    @Override
    public String name() {
        return "identity";
    }

    @Override
    public void evaluate(double[] z, int count, double[] value, double[] slopes) {
        for (int i = 0; i < count; i++) {
            value[i] = slope * z[i] + level;
            slopes[i] = slope;
        }
    }

    @Override
    public Line rescaled(double factor, double scale, double shift) {
        return new Line(factor * slope * scale, factor * (slope * shift + level));
    }

    @Override
    public Line mirrored() {
        return new Line(-slope, level);
    }

    /** None: the weights carry the slope, and the model's intercept the level. */
    @Override
    public double[] parameters() {
        return new double[0];
    }

    @Override
    public Line withParameters(double[] parameters) {
        return this;
    }

    @Override
    public void jacobian(
            double[] z, int count, double[] value, double[] slope, double[] factors, double[] out, int stride, int at) {
        // There are no parameters.
    }

    @Override
    public Damping damping() {
        return new Damping(Damping.LINEAR, 1, false);
    }

    @Override
    public boolean isLinear() {
        return true;
    }

    @Override
    public boolean absorbsScale() {
        return false;
    }

    @Override
    public List<Map.Entry<String, Object>> fields() {
        return List.of(Map.entry("type", TYPE), Map.entry("slope", slope), Map.entry("level", level));
    }

    @Override
    public <T> T formula(Formula<T> formula, T z) {
        return formula.affine(z, slope, level);
    }

    @Override
    public String text(Notation notation, double constant) {
        return notation.number(slope) + " * index" + notation.added(level + constant);
    }
}
