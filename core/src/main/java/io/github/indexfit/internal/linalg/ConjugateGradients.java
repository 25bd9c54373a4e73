package io.github.indexfit.internal.linalg;

import io.github.indexfit.internal.data.Cancellation;
import io.github.indexfit.kernels.Kernels;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;

/**
 * Solves A x = b from products with a symmetric positive definite A. Each iteration raises 2bᵀx − xᵀAx toward bᵀA⁻¹b,
 * so a solve that stops early still gives a direction of descent. Both operators return new arrays.
 *
 * @param preconditioner applies M⁻¹, for a positive definite M near A
 * @param most the most products with A
 */
public record ConjugateGradients(UnaryOperator<double[]> matrix, UnaryOperator<double[]> preconditioner, int most) {
    /**
     * Stops once iteration i gains less than 1/i of a tolerance, as in Nash and Sofer's truncated Newton method.
     *
     * @param tolerance a function of the gain so far
     */
    public double[] solve(double[] b, DoubleUnaryOperator tolerance) {
        Kernels kernels = Kernels.get();
        double[] x = new double[b.length];
        double[] residual = b.clone();
        double[] direction = preconditioner.apply(residual);
        double size = Dense.dot(residual, direction);
        double total = 0;
        for (int i = 1; i <= most && size > 0; i++) {
            Cancellation.check();
            double[] product = matrix.apply(direction);
            double length = size / Dense.dot(direction, product);
            if (!(length > 0 && Double.isFinite(length))) {
                break;
            }
            kernels.axpy(length, direction, 0, x, 0, x.length);
            total += length * size;
            if (i > 1 && i * length * size <= tolerance.applyAsDouble(total)) {
                break;
            }
            kernels.axpy(-length, product, 0, residual, 0, x.length);
            double[] next = preconditioner.apply(residual);
            double nextSize = Dense.dot(residual, next);
            kernels.axpy(nextSize / size, direction, 0, next, 0, x.length);
            direction = next;
            size = nextSize;
        }
        return x;
    }
}
