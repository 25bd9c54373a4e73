package io.github.indexfit.internal.expression;

import java.util.Arrays;
import java.util.Locale;

/** Evaluates a formula at one point, as an exporter's runtime would. */
public final class NumericFormula implements Formula<Double> {
    @Override
    public Double affine(Double x, double scale, double shift) {
        return scale * x + shift;
    }

    @Override
    public Double times(Double x, double factor) {
        return factor * x;
    }

    @Override
    public Double plus(Double x, Double y) {
        return x + y;
    }

    @Override
    public Double linear(Double x, double[] matrix, double[] biases) {
        throw new UnsupportedOperationException("A joint curve needs vectors");
    }

    @Override
    public Double atMost(Double x, double limit) {
        return Math.min(x, limit);
    }

    @Override
    public Double apply(Elementary function, Double x) {
        return function == Elementary.NEGATE
                ? -x
                : Expression.parse(function.name().toLowerCase(Locale.ROOT) + "(z)")
                        .value(x);
    }

    @Override
    public Double apply(Expression function, Double x) {
        return function.value(x);
    }

    @Override
    public Double piecewisePolynomial(Double x, double[] knots, double[] origins, double[][] coefficients) {
        int piece = (int) Arrays.stream(knots).filter(knot -> knot <= x).count();
        double sum = 0;
        for (int power = 0; power < coefficients.length; power++) {
            sum += coefficients[power][piece] * Math.pow(x - origins[piece], power);
        }
        return sum;
    }

    @Override
    public Double softmax(Double x) {
        return 1.0;
    }
}
