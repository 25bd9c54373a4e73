package io.github.indexfit.internal.term;

import io.github.indexfit.internal.expression.Formula;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** A joint curve along one of its indices, with the others held at a point. It is for display, and is never solved or saved. */
record Section(Curve joint, int index, double[] point) implements Curve {
    @Override
    public String name() {
        return joint.name();
    }

    @Override
    public void evaluate(double[] z, int count, double[] value, double[] slope) {
        double[] all = new double[point.length * count];
        Arrays.setAll(all, at -> at / count == index ? z[at % count] : point[at / count]);
        double[] slopes = new double[all.length];
        joint.evaluate(all, count, value, slopes);
        System.arraycopy(slopes, index * count, slope, 0, count);
    }

    @Override
    public String title() {
        return joint.title() + ", with its other indices at their means";
    }

    @Override
    public String text(Notation notation, double constant) {
        return "an argument of the " + joint.title();
    }

    @Override
    public boolean absorbsScale() {
        return true;
    }

    @Override
    public double[] parameters() {
        return new double[0];
    }

    @Override
    public Curve withParameters(double[] parameters) {
        return this;
    }

    @Override
    public void jacobian(
            double[] z, int count, double[] value, double[] slope, double[] factors, double[] out, int stride, int at) {
        // There are no parameters.
    }

    @Override
    public Curve rescaled(double factor, double scale, double shift) {
        throw forDisplay();
    }

    @Override
    public Curve mirrored() {
        throw forDisplay();
    }

    @Override
    public List<Map.Entry<String, Object>> fields() {
        throw forDisplay();
    }

    @Override
    public <T> T formula(Formula<T> formula, T z) {
        throw forDisplay();
    }

    private static UnsupportedOperationException forDisplay() {
        return new UnsupportedOperationException("Use the joint curve, and not its section");
    }
}
