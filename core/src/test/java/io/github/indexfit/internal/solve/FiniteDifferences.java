package io.github.indexfit.internal.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.kernels.Kernels;
import java.util.function.ToDoubleFunction;

/** Compares the solver's derivatives with central differences. */
final class FiniteDifferences {
    private static final double STEP = 1e-6;

    private FiniteDifferences() {}

    static double slope(ToDoubleFunction<double[]> function, double[] theta, int k) {
        double[] above = theta.clone();
        double[] below = theta.clone();
        above[k] += STEP;
        below[k] -= STEP;
        return (function.applyAsDouble(above) - function.applyAsDouble(below)) / (2 * STEP);
    }

    /** Weights on the unit sphere must have length 1. The loss then has only the tangent part of their gradient. */
    static void checkGradient(Rows rows, Layout layout, Loss loss) {
        NormalEquations equations = NormalEquations.of(rows, layout, loss);
        double[] theta = layout.parameters();
        double[] gradient = equations.gradient().clone();
        for (int j = 0; j < layout.terms() && layout.freedom() == FreeParameters.DIRECTIONS; j++) {
            int count = layout.term(j).support().length;
            for (int at = layout.block(j).weightsAt();
                    layout.pinsScale(j) && at < layout.block(j).curveAt();
                    at += count) {
                Kernels.get().axpy(-Kernels.get().dot(gradient, at, theta, at, count), theta, at, gradient, at, count);
            }
        }
        // The difference of two totals over 2e-6 carries their rounding, about 1e-15 of each.
        double rounding = 1e-9 * equations.total();
        for (int k = 0; k < theta.length; k++) {
            double expected =
                    slope(at -> Evaluation.of(rows, layout.modelAt(at), loss).total(), theta, k);
            assertThat(-2 * gradient[k])
                    .as("parameter %d", k)
                    .isCloseTo(expected, within(rounding + 1e-5 * (1 + Math.abs(expected))));
        }
    }
}
