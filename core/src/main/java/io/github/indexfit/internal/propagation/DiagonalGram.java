package io.github.indexfit.internal.propagation;

import io.github.indexfit.internal.linalg.Statistics;

/** The Gram matrix of a map whose columns are orthogonal, with these squared lengths. */
public record DiagonalGram(double[] diagonal) implements Gram {
    @Override
    public double scale() {
        return Statistics.mean(diagonal);
    }

    @Override
    public double[] solve(double ridge, double[] b, double[] guess) {
        int parts = b.length / diagonal.length;
        double[] x = new double[b.length];
        for (int k = 0; k < diagonal.length; k++) {
            double inverse = 1 / (diagonal[k] + ridge);
            for (int at = k * parts; at < (k + 1) * parts; at++) {
                x[at] = inverse * b[at];
            }
        }
        return x;
    }

    @Override
    public double inverseTrace(double ridge) {
        double trace = 0;
        for (double entry : diagonal) {
            trace += 1 / (entry + ridge);
        }
        return trace;
    }
}
