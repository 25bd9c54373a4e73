package io.github.indexfit.internal.term;

import io.github.indexfit.internal.expression.Formula;
import io.github.indexfit.internal.linalg.Dense;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** A function f of several arguments as a curve of as many indices: g(z) = f(t), with t[m] = scales[m] · z[m] + shifts[m]. */
abstract class JointCurve implements Curve {
    private static final long serialVersionUID = 1L;

    /** Rows go through f in chunks whose intermediate results stay in the cache. */
    static final int CHUNK = 32;

    final double[] scales;
    final double[] shifts;

    JointCurve(double[] scales, double[] shifts) {
        this.scales = scales;
        this.shifts = shifts;
    }

    /** Overwrites {@code value} with f on the rows of a row-major t, and, if wanted, t with f's gradient. */
    abstract void apply(double[] t, int rows, double[] value, boolean gradient);

    /** factor · f, with these arguments. */
    abstract JointCurve with(double factor, double[] newScales, double[] newShifts);

    @Override
    public int indices() {
        return scales.length;
    }

    @Override
    public void evaluate(double[] z, int count, double[] value, double[] slope) {
        evaluate(z, count, value, slope, true);
    }

    @Override
    public void evaluateValues(double[] z, int count, double[] value, double[] spare) {
        evaluate(z, count, value, spare, false);
    }

    private void evaluate(double[] z, int count, double[] value, double[] slope, boolean gradient) {
        int indices = indices();
        double[] some = new double[CHUNK];
        for (int from = 0; from < count; from += CHUNK) {
            int rows = Math.min(CHUNK, count - from);
            double[] t = arguments(z, count, from, rows);
            apply(t, rows, some, gradient);
            System.arraycopy(some, 0, value, from, rows);
            for (int m = 0; gradient && m < indices; m++) {
                for (int i = 0; i < rows; i++) {
                    slope[m * count + from + i] = scales[m] * t[i * indices + m];
                }
            }
        }
    }

    /** The row-major t of some rows. */
    double[] arguments(double[] z, int count, int from, int rows) {
        int indices = indices();
        double[] t = new double[rows * indices];
        for (int m = 0; m < indices; m++) {
            for (int i = 0; i < rows; i++) {
                t[i * indices + m] = scales[m] * z[m * count + from + i] + shifts[m];
            }
        }
        return t;
    }

    @Override
    public Curve rescaled(double factor, double[] newScales, double[] newShifts) {
        double[] products = new double[indices()];
        double[] sums = new double[indices()];
        Arrays.setAll(products, m -> scales[m] * newScales[m]);
        Arrays.setAll(sums, m -> scales[m] * newShifts[m] + shifts[m]);
        return with(factor, products, sums);
    }

    @Override
    public Curve rescaled(double factor, double scale, double shift) {
        return rescaled(factor, Dense.filled(indices(), scale), Dense.filled(indices(), shift));
    }

    @Override
    public Curve mirrored() {
        return with(1, Dense.scaled(scales, -1), shifts);
    }

    /** The indices of a joint link have no natural sign. */
    @Override
    public SignChoice oriented(boolean backward) {
        return new SignChoice(false, this, 0);
    }

    @Override
    public String name() {
        return "joint";
    }

    @Override
    public String title() {
        return "joint link";
    }

    @Override
    public String text(Notation notation, double constant) {
        return "a " + title();
    }

    /** An index's middle is where its argument is 0. */
    @Override
    public Curve section(int index) {
        double[] middle = new double[indices()];
        Arrays.setAll(middle, m -> -shifts[m] / scales[m]);
        return new Section(this, index, middle);
    }

    /** The fields that all joint curves have, and then these. */
    List<Map.Entry<String, Object>> fields(String type, List<Map.Entry<String, Object>> own) {
        List<Map.Entry<String, Object>> fields = new ArrayList<>(
                List.of(Map.entry("type", type), Map.entry("scales", scales), Map.entry("shifts", shifts)));
        fields.addAll(own);
        return fields;
    }

    static double[] scales(CurveFields fields) {
        double[] scales = fields.numbers("scales");
        if (scales.length == 0) {
            throw fields.fault("scales", "one number for each index");
        }
        return scales;
    }

    /** t, for export. */
    <T> T arguments(Formula<T> formula, T z) {
        double[] diagonal = new double[indices() * indices()];
        for (int m = 0; m < indices(); m++) {
            diagonal[m * (indices() + 1)] = scales[m];
        }
        return formula.linear(z, diagonal, shifts);
    }
}
