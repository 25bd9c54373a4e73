package io.github.indexfit.internal.propagation;

import io.github.indexfit.internal.linalg.ConjugateGradients;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.kernels.Kernels;
import java.util.SplittableRandom;

/**
 * A Gram matrix that is never formed. Solves are conjugate gradients, and traces come from Gauss quadrature on the
 * spectrum that Lanczos's recurrence finds from one random probe, which is close when the order is large.
 */
public final class IterativeGram implements Gram {
    private static final int NODES = 40;
    private static final int MOST_PRODUCTS = 50;

    /** A solve stops at an iteration that adds this share to its gain. The next step starts where it ended. */
    private static final double ENOUGH = 0.01;

    private final LinearMap map;
    private final double[] diagonal = new double[NODES];
    private final double[] beside = new double[NODES];

    public IterativeGram(LinearMap map, SplittableRandom random) {
        this.map = map;
        double[] last = new double[map.columns() * map.parts()];
        double[] probe =
                Dense.unit(random.doubles(last.length, -1, 1).map(Math::signum).toArray());
        for (int k = 0; k < NODES; k++) {
            double[] next = times(0, probe);
            diagonal[k] = Dense.dot(next, probe);
            Kernels.get().axpy(-diagonal[k], probe, 0, next, 0, next.length);
            Kernels.get().axpy(k > 0 ? -beside[k - 1] : 0, last, 0, next, 0, next.length);
            beside[k] = Dense.length(next);
            last = probe;
            probe = Dense.unit(next);
        }
    }

    private double[] times(double ridge, double[] x) {
        double[] product = map.adjointTimes(map.times(x));
        Kernels.get().axpy(ridge, x, 0, product, 0, x.length);
        return product;
    }

    @Override
    public double scale() {
        return diagonal[0];
    }

    @Override
    public double[] solve(double ridge, double[] b, double[] guess) {
        double[] residual = b.clone();
        Kernels.get().axpy(-1, times(ridge, guess), 0, residual, 0, b.length);
        double[] x = new ConjugateGradients(v -> times(ridge, v), double[]::clone, MOST_PRODUCTS)
                .solve(residual, gain -> ENOUGH * gain);
        Kernels.get().axpy(1, guess, 0, x, 0, x.length);
        return x;
    }

    /** The probe's uᵀ (G + μ)⁻¹ u is a continued fraction in the recurrence's coefficients. */
    @Override
    public double inverseTrace(double ridge) {
        double inverse = 0;
        for (int k = NODES - 1; k >= 0; k--) {
            inverse = 1 / (ridge + Math.max(0, diagonal[k] - beside[k] * beside[k] * inverse));
        }
        return map.columns() * inverse;
    }
}
