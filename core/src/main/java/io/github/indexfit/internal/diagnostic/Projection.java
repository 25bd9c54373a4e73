package io.github.indexfit.internal.diagnostic;

import io.github.indexfit.internal.linalg.Cholesky;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;
import java.util.List;

/** Weighted least squares on a constant and some columns, which may be collinear. */
final class Projection {
    private static final double COLLINEAR = 1e-9;

    private final double[] weights;
    private final int width;
    private final double[] design;
    private final Cholesky factor;

    /** Takes rows × columns² operations. */
    Projection(List<double[]> columns, double[] weights) {
        this.weights = weights;
        width = columns.size() + 1;
        design = new double[weights.length * width];
        for (int i = 0; i < weights.length; i++) {
            design[i * width] = 1;
            for (int k = 1; k < width; k++) {
                design[i * width + k] = columns.get(k - 1)[i];
            }
        }
        double[] gram = new double[width * width];
        Kernels.get().gram(design, 0, weights.length, width, weights, gram);
        factor = new Cholesky(gram, width, COLLINEAR);
    }

    static Projection unweighted(List<double[]> columns, int rows) {
        double[] ones = Dense.filled(rows, 1);
        return new Projection(columns, ones);
    }

    /** The number of independent columns, with the constant. */
    int rank() {
        int rank = 0;
        for (int k = 0; k < width; k++) {
            rank += factor.lower()[k * width + k] > 0 ? 1 : 0;
        }
        return rank;
    }

    /** Each row's leverage: the share of its own value in its fit. */
    double[] leverages() {
        double[] whitened = new double[design.length];
        Kernels.get().multiply(design, 0, weights.length, width, factor.inverseRoot(), width, whitened);
        double[] leverages = new double[weights.length];
        Arrays.setAll(leverages, i -> weights[i] * Kernels.get().dot(whitened, i * width, whitened, i * width, width));
        return leverages;
    }

    /** The values less their fit. */
    double[] residuals(double[] values) {
        double[] weighted = new double[values.length];
        Arrays.setAll(weighted, i -> weights[i] * values[i]);
        double[] sums = new double[width];
        Kernels.get().accumulate(design, 0, values.length, width, weighted, sums);
        double[] residuals = Dense.times(design, factor.solve(sums));
        Arrays.setAll(residuals, i -> values[i] - residuals[i]);
        return residuals;
    }
}
