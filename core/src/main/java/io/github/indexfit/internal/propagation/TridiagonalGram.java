package io.github.indexfit.internal.propagation;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import java.util.ArrayList;
import java.util.List;

/**
 * G = Q T Q*, with T real and tridiagonal, and Q a product of reflections and of phases. Any ridge then costs 2d²
 * multiplications, as it would with eigenvectors, but the reduction takes only d³, mostly in matrix products.
 */
public final class TridiagonalGram implements Gram {

    private final int order;
    private final int parts;
    private final double[] diagonal;

    /** Entry k couples the unknowns k − 1 and k. */
    private final double[] beside;

    private final List<ReflectionPanel.Product> panels = new ArrayList<>();

    /** The number of modulus 1 for each unknown that makes T real. */
    private final double[][] phases;

    /** Overwrites a Hermitian matrix. */
    public TridiagonalGram(DenseMap matrix) {
        parts = matrix.parts();
        order = matrix.columns();
        diagonal = new double[order];
        double[][] couplings = new double[order][];
        for (DenseMap rest = matrix; rest.columns() > 0; ) {
            ReflectionPanel panel = new ReflectionPanel(rest.columns(), parts);
            rest = panel.reduce(rest, diagonal, couplings);
            panels.add(panel.product());
        }
        beside = new double[order];
        phases = new double[order][];
        phases[order - 1] = new double[] {1, 0};
        for (int k = order - 1; k > 0; k--) {
            beside[k] = Dense.length(couplings[k]);
            double[] turn = beside[k] > 0 ? Dense.unit(couplings[k]) : new double[] {1, 0};
            phases[k - 1] = new double[] {
                turn[0] * phases[k][0] - turn[1] * phases[k][1], turn[0] * phases[k][1] + turn[1] * phases[k][0]
            };
        }
    }

    @Override
    public double scale() {
        return Statistics.mean(diagonal);
    }

    @Override
    public double[] solve(double ridge, double[] b, double[] guess) {
        double[] x = b.clone();
        panels.forEach(panel -> panel.reflect(x, false));
        turn(x, -1);
        double[] pivots = pivots(ridge);
        for (int at = parts; at < x.length; at++) {
            x[at] -= beside[at / parts] / pivots[at / parts - 1] * x[at - parts];
        }
        for (int at = x.length - 1; at >= 0; at--) {
            int k = at / parts;
            x[at] = (x[at] - (k + 1 < order ? beside[k + 1] * x[at + parts] : 0)) / pivots[k];
        }
        turn(x, 1);
        for (int p = panels.size() - 1; p >= 0; p--) {
            panels.get(p).reflect(x, true);
        }
        return x;
    }

    /** Multiplies by the phases, or for the sign −1 by their conjugates. */
    private void turn(double[] x, int sign) {
        for (int k = 0; k < order; k++) {
            double real = x[k * parts];
            x[k * parts] *= phases[k][0];
            if (parts == 2) {
                x[2 * k] -= sign * phases[k][1] * x[2 * k + 1];
                x[2 * k + 1] = phases[k][0] * x[2 * k + 1] + sign * phases[k][1] * real;
            }
        }
    }

    /** The D of T + μ = L D Lᵀ. Only rounding could take an entry below μ. */
    private double[] pivots(double ridge) {
        double[] pivots = new double[order];
        for (int k = 0; k < order; k++) {
            pivots[k] = ridge + Math.max(0, diagonal[k] - (k > 0 ? beside[k] * beside[k] / pivots[k - 1] : 0));
        }
        return pivots;
    }

    /** The derivative by μ of log det(T + μ), which is the sum of the pivots' logarithms. */
    @Override
    public double inverseTrace(double ridge) {
        double[] pivots = pivots(ridge);
        double slope = 1;
        double trace = 1 / pivots[0];
        for (int k = 1; k < order; k++) {
            double multiplier = beside[k] / pivots[k - 1];
            slope = 1 + multiplier * multiplier * slope;
            trace += slope / pivots[k];
        }
        return trace;
    }
}
