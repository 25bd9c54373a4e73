package io.github.indexfit.internal.term;

import io.github.indexfit.internal.data.Cancellation;
import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.expression.Formula;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.kernels.Kernels;
import java.io.Serializable;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/** The centres of a sum of kernels, laid out so that one matrix product gives all squared distances to them. */
final class Centres implements Serializable {
    private static final long serialVersionUID = 1L;

    /** Row-major, a row for each centre. */
    final double[] points;

    final int count;
    private final int indices;

    /** −2 · pointsᵀ, and each centre's |c|² + floor. */
    private final double[] doubled;

    private final double[] norms;

    /** The floor is added to every squared distance. */
    Centres(double[] points, int count, double floor) {
        this.points = points;
        this.count = count;
        indices = points.length / count;
        doubled = Dense.scaled(Dense.transposed(points, count, indices), -2);
        norms = new double[count];
        Arrays.setAll(norms, c -> Kernels.get().dot(points, c * indices, points, c * indices, indices) + floor);
    }

    /** The row-major distances from the rows of a row-major t. */
    double[] distances(double[] t, int rows) {
        Cancellation.check();
        double[] squares = new double[rows * count];
        Kernels.get().multiply(t, 0, rows, indices, doubled, count, squares);
        for (int i = 0; i < rows; i++) {
            // Rounding may leave a square just below 0.
            Kernels.get()
                    .roots(
                            squares,
                            i * count,
                            norms,
                            Kernels.get().dot(t, i * indices, t, i * indices, indices),
                            count);
        }
        return squares;
    }

    /** Overwrites each row of t with Σ pulls[c] · (centre c − t), given the row-major pulls and each row's sum of them. */
    void pull(double[] t, double[] pulls, double[] totals) {
        double[] toward = new double[totals.length * indices];
        Kernels.get().multiply(pulls, 0, totals.length, count, points, indices, toward);
        for (int at = 0; at < toward.length; at++) {
            t[at] = toward[at] - totals[at / indices] * t[at];
        }
    }

    /** The squared distances, for export. */
    <T> T squares(Formula<T> formula, T t) {
        T norm = formula.linear(formula.apply(Expression.parse("z^2"), t), Dense.filled(indices, 1), new double[1]);
        return formula.plus(formula.linear(t, doubled, norms), norm);
    }

    /** Adds row i of a matrix of kernels, times its factor, to {@code out} from i · stride + at. A factor of 0 skips the row. */
    void addRows(double[] kernels, IntToDoubleFunction factors, double[] out, int stride, int at) {
        for (int i = 0; i < kernels.length / count; i++) {
            double factor = factors.applyAsDouble(i);
            if (factor != 0) {
                Kernels.get().axpy(factor, kernels, i * count, out, i * stride + at, count);
            }
        }
    }
}
