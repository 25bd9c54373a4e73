package io.github.indexfit.internal.linalg;

import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Minimises a smooth function of a few dozen numbers by the BFGS method, with a backtracking line search. */
public final class QuasiNewton {
    private static final int MOST_CUTS = 12;

    /** Armijo's share of the promised fall that a step must reach. */
    private static final double SUFFICIENT = 1e-4;

    /** The search ends after this many small gains in a row, once it has had a step to learn each curvature. */
    private static final int PATIENCE = 3;

    /** A function with its gradient. */
    @FunctionalInterface
    public interface Objective {
        /** Returns the value, and overwrites the gradient. Where it is undefined, the value is not finite. */
        double at(double[] point, double[] gradient);
    }

    /** The best point that was found. */
    public record Minimum(double[] point, double value) {}

    private QuasiNewton() {}

    /** No step changes a coordinate by more than 1, so that should be a large change in each. */
    public static Minimum minimise(Objective objective, double[] start, int mostSteps, double leastGain) {
        int size = start.length;
        double[] point = start;
        double[] gradient = new double[size];
        double value = objective.at(point, gradient);
        double[] inverse = new double[size * size];
        IntStream.range(0, size).forEach(k -> inverse[k * (size + 1)] = 0.25);
        for (int step = 0, small = 0; step < mostSteps && small < PATIENCE && Double.isFinite(value); step++) {
            double[] move = Dense.times(inverse, gradient);
            move = Dense.scaled(
                    move,
                    -1 / Math.max(1, Arrays.stream(move).map(Math::abs).max().orElse(0)));
            double[] next = point;
            double[] nextGradient = new double[size];
            double nextValue = Double.NaN;
            for (int cut = 0; !(nextValue <= value + SUFFICIENT * Dense.dot(move, gradient)); cut++) {
                if (cut == MOST_CUTS) {
                    return new Minimum(point, value);
                }
                move = cut == 0 ? move : Dense.scaled(move, share(Dense.dot(move, gradient), nextValue - value));
                next = point.clone();
                Kernels.get().axpy(1, move, 0, next, 0, size);
                nextValue = objective.at(next, nextGradient);
            }
            double[] change = nextGradient.clone();
            Kernels.get().axpy(-1, gradient, 0, change, 0, size);
            update(inverse, move, change);
            small = step >= size - PATIENCE && value - nextValue < leastGain ? small + 1 : 0;
            point = next;
            value = nextValue;
            gradient = nextGradient;
        }
        return new Minimum(point, value);
    }

    /** The share of a failed step at which the parabola with its slope and its rise is least, between a tenth and a half. */
    private static double share(double slope, double rise) {
        return Double.isFinite(rise) ? Math.max(0.1, Math.min(0.5, slope / (2 * (slope - rise)))) : 0.5;
    }

    /** H ← (I − s yᵀ/sᵀy) H (I − y sᵀ/sᵀy) + s sᵀ/sᵀy, unless the curvature sᵀy is not positive. */
    private static void update(double[] inverse, double[] s, double[] y) {
        double curvature = Dense.dot(s, y);
        if (!(curvature > 1e-10 * Dense.length(s) * Dense.length(y))) {
            return;
        }
        double[] turned = Dense.times(inverse, y);
        double factor = (1 + Dense.dot(y, turned) / curvature) / curvature;
        for (int a = 0; a < s.length; a++) {
            for (int b = 0; b < s.length; b++) {
                inverse[a * s.length + b] += factor * s[a] * s[b] - (turned[a] * s[b] + s[a] * turned[b]) / curvature;
            }
        }
    }
}
