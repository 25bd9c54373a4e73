package io.github.indexfit.internal.process;

import io.github.indexfit.internal.linalg.Cholesky;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.term.ProcessKernel;
import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;

/**
 * A process conditioned on rows: values z = level + f(t) + noise, with covariance σ² A and A = K + nugget · W⁻¹. The level and σ²
 * are those of greatest likelihood. Takes O(n²) memory and O(n³) time.
 */
final class Posterior {
    final double level;
    final double variance;

    /** A⁻¹ (z − level). */
    final double[] coefficients;

    private final int rows;
    private final double[] points;
    private final double[] weights;
    private final Cholesky factor;

    /** K and the nugget in the upper triangle, and −k′(r) / r below it. */
    private final double[] matrix;

    /** ∂k/∂rough, for each pair below the diagonal in turn. */
    private final double[] byRough;

    /** The points are row-major. */
    Posterior(double[] points, double[] values, double[] weights, Hyperparameters settings) {
        this.points = points;
        this.weights = weights;
        rows = values.length;
        matrix = new double[rows * rows];
        byRough = new double[rows * (rows - 1) / 2];
        for (int i = 0; i < rows; i++) {
            fillRow(i, settings.kernel());
            matrix[i * (rows + 1)] = 1 + settings.kernel().rough() + settings.nugget() / weights[i];
        }
        factor = new Cholesky(matrix, rows);
        double[] ones = factor.forward(Dense.filled(rows, 1));
        double[] whitened = factor.forward(values);
        level = Dense.dot(ones, whitened) / Dense.dot(ones, ones);
        Kernels.get().axpy(-level, ones, 0, whitened, 0, rows);
        variance = Dense.dot(whitened, whitened) / rows;
        coefficients = factor.backward(whitened);
    }

    private void fillRow(int i, ProcessKernel kernel) {
        int width = points.length / rows;
        double[] out = new double[3];
        for (int j = 0; j < i; j++) {
            double square = 0;
            for (int k = 0; k < width; k++) {
                double gap = points[i * width + k] - points[j * width + k];
                square += gap * gap;
            }
            kernel.at(Math.sqrt(square), out);
            matrix[j * rows + i] = out[0];
            matrix[i * rows + j] = out[1];
            byRough[i * (i - 1) / 2 + j] = out[2];
        }
    }

    /** −log likelihood, less a constant: n/2 · log σ² + ½ log |A|. It is NaN if rounding has made A singular. */
    double cost() {
        double cost = rows * Math.log(variance) / 2;
        for (int i = 0; i < rows; i++) {
            cost += Math.log(factor.lower()[i * (rows + 1)]);
        }
        return Double.isFinite(cost) ? cost : Double.NaN;
    }

    /** The derivatives of {@link #cost}. That by the values is the coefficients over σ². */
    record Slopes(double[] byPoint, double byRough, double byNugget) {}

    /** From ∂cost/∂A = (A⁻¹ − ααᵀ/σ²) / 2. */
    Slopes slopes() {
        int width = points.length / rows;
        double[] pulls = factor.inverse();
        double[] totals = new double[rows];
        double rough = 0;
        double nugget = 0;
        for (int i = 0; i < rows; i++) {
            double own = (pulls[i * (rows + 1)] - coefficients[i] * coefficients[i] / variance) / 2;
            nugget += own / weights[i];
            rough += own + pullRow(i, pulls, totals);
        }
        double[] byPoint = new double[points.length];
        Kernels.get().multiply(pulls, 0, rows, rows, points, width, byPoint);
        Arrays.setAll(byPoint, at -> byPoint[at] - totals[at / width] * points[at]);
        return new Slopes(byPoint, rough, nugget);
    }

    /** Turns A⁻¹'s entries between row i and the earlier ones into 2 ∂cost/∂A · −k′/r. Returns their part of ∂cost/∂rough. */
    private double pullRow(int i, double[] pulls, double[] totals) {
        double rough = 0;
        double own = coefficients[i] / variance;
        for (int j = 0; j < i; j++) {
            double both = pulls[i * rows + j] - own * coefficients[j];
            rough += both * byRough[i * (i - 1) / 2 + j];
            double pull = both * matrix[i * rows + j];
            pulls[i * rows + j] = pull;
            pulls[j * rows + i] = pull;
            totals[i] += pull;
            totals[j] += pull;
        }
        pulls[i * (rows + 1)] = 0;
        return rough;
    }
}
