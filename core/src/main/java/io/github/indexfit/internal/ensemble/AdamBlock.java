package io.github.indexfit.internal.ensemble;

import io.github.indexfit.internal.linalg.Dense;
import java.util.Arrays;

/** Parameters that move by Adam with decoupled decay, with their gradient and their running average. */
final class AdamBlock {
    private static final double MOMENTUM = 0.9;
    private static final double MEMORY = 0.98;

    final double[] values;
    final double[] gradient;
    final double[] average;

    private final double[] mean;
    private final double[] squares;
    private final Pace pace;

    AdamBlock(double[] values, Pace pace) {
        this.values = values;
        this.pace = pace;
        gradient = new double[values.length];
        average = values.clone();
        mean = new double[values.length];
        squares = new double[pace.pooled() ? 1 : values.length];
    }

    /** Takes step t, counted from 1, and clears the gradient. The average keeps this share of itself. */
    void step(int t, double size, double kept) {
        double move = size * pace.rate() * Math.sqrt(1 - Math.pow(MEMORY, t)) / (1 - Math.pow(MOMENTUM, t));
        double shrink = 1 - size * pace.rate() * pace.decay();
        if (squares.length == 1) {
            squares[0] = MEMORY * squares[0] + (1 - MEMORY) * Dense.dot(gradient, gradient) / values.length;
            move /= Math.sqrt(squares[0]) + 1e-10;
            for (int k = 0; k < values.length; k++) {
                mean[k] = MOMENTUM * mean[k] + (1 - MOMENTUM) * gradient[k];
                values[k] = shrink * values[k] - move * mean[k];
            }
        } else {
            for (int k = 0; k < values.length; k++) {
                squares[k] = MEMORY * squares[k] + (1 - MEMORY) * gradient[k] * gradient[k];
                mean[k] = MOMENTUM * mean[k] + (1 - MOMENTUM) * gradient[k];
                values[k] = shrink * values[k] - move * mean[k] / (Math.sqrt(squares[k]) + 1e-10);
            }
        }
        for (int k = 0; k < values.length; k++) {
            average[k] = kept * average[k] + (1 - kept) * values[k];
        }
        Arrays.fill(gradient, 0);
    }
}
