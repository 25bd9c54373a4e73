package io.github.indexfit.internal.term;

/** g(z) = slope · z + level: the linear part of a model. */
public record Line(double slope, double level) implements Curve {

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
}
