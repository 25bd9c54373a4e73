package io.github.indexfit.lab.internal.simulate;

import io.github.indexfit.internal.linalg.Dense;
import java.util.SplittableRandom;

/** How features are drawn. Each has mean 0 and variance 1, and features j and k have the correlation ρ^|j − k|. */
public enum Design {
    GAUSSIAN(0),
    CORRELATED(0.8),
    /** Built from exponential variables, so with a long right tail. */
    SKEWED(0.5);

    private final double correlation;

    Design(double correlation) {
        this.correlation = correlation;
    }

    /** Writes one row from {@code x[at]} on. */
    void draw(SplittableRandom random, double[] x, int at, int d) {
        double fresh = Math.sqrt(1 - correlation * correlation);
        for (int k = 0; k < d; k++) {
            double innovation = this == SKEWED ? random.nextExponential() - 1 : random.nextGaussian();
            x[at + k] = k == 0 || this == GAUSSIAN ? innovation : correlation * x[at + k - 1] + fresh * innovation;
        }
    }

    /** The covariance of a·x and b·x, in O(d) time. */
    double covariance(double[] a, double[] b) {
        double sum = 0;
        double earlierA = 0;
        double earlierB = 0;
        for (int k = 0; k < a.length; k++) {
            sum += a[k] * b[k] + a[k] * earlierB + b[k] * earlierA;
            earlierA = correlation * (earlierA + a[k]);
            earlierB = correlation * (earlierB + b[k]);
        }
        return sum;
    }

    /** The multiple of w whose index has variance 1. */
    double[] standardised(double[] w) {
        return Dense.scaled(w, 1 / Math.sqrt(covariance(w, w)));
    }
}
