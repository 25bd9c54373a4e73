package io.github.indexfit.internal.hermite;

import java.util.Arrays;

/**
 * The Hermite polynomials hₖ = Heₖ / √(k!), orthonormal under N(0, 1), from the recurrence
 * hₖ₊₁ = (z hₖ − √k hₖ₋₁) / √(k + 1). Their derivative is √k hₖ₋₁.
 */
public final class Hermite {
    /** The highest degree that can be evaluated. */
    public static final int HIGHEST_DEGREE = 16;

    private static final double[] BY_CURRENT = new double[HIGHEST_DEGREE];
    private static final double[] BY_PREVIOUS = new double[HIGHEST_DEGREE];

    static {
        Arrays.setAll(BY_CURRENT, k -> 1 / Math.sqrt(k + 1));
        Arrays.setAll(BY_PREVIOUS, k -> Math.sqrt(k / (k + 1.0)));
    }

    private Hermite() {}

    public static double value(int degree, double z) {
        double previous = 0;
        double current = 1;
        for (int k = 0; k < degree; k++) {
            double next = BY_CURRENT[k] * z * current - BY_PREVIOUS[k] * previous;
            previous = current;
            current = next;
        }
        return current;
    }

    /** Adds factor · hₖ(z) to {@code sums[k]}, for every k. */
    static void addAll(double factor, double z, double[] sums) {
        double previous = 0;
        double current = factor;
        for (int k = 0; k < sums.length; k++) {
            sums[k] += current;
            double next = BY_CURRENT[k] * z * current - BY_PREVIOUS[k] * previous;
            previous = current;
            current = next;
        }
    }
}
