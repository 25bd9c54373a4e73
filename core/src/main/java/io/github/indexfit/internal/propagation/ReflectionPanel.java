package io.github.indexfit.internal.propagation;

import io.github.indexfit.internal.data.Cancellation;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;

/**
 * Some of Householder's reflections H = I − v v*, with |v|² = 2, each of which clears one more of the last rows of a
 * Hermitian matrix. The matrix is updated once for all of them, by a matrix product, and their own product is kept as
 * I − V T V*.
 */
final class ReflectionPanel {
    static final int MOST = 16;

    private final int parts;

    /** V*. */
    private final DenseMap vectors;

    private final DenseMap triangle;
    private int count;

    /** Reflections of this many unknowns. */
    ReflectionPanel(int order, int parts) {
        this.parts = parts;
        vectors = DenseMap.zeros(MOST, order, parts);
        triangle = DenseMap.zeros(MOST, MOST, parts);
    }

    /**
     * Clears up to {@link #MOST} last rows. Row k is left with its diagonal entry, and with the entry of column k in row
     * k − 1, which goes to {@code couplings[k]}. Returns the rest of the matrix, which it overwrites on the way.
     */
    DenseMap reduce(DenseMap matrix, double[] diagonal, double[][] couplings) {
        int order = matrix.columns();
        // Each reflection takes v w* + w v* from the matrix, with w = G v − ½ (v* G v) v. These are the v* and w* in
        // turn.
        DenseMap pending = DenseMap.zeros(2 * MOST, order, parts);
        for (; count < Math.min(MOST, order); count++) {
            Cancellation.check();
            int k = order - 1 - count;
            DenseMap earlier = pending.first(2 * count);
            double[] v = lessPending(matrix.adjointColumn(k), earlier, column(earlier, k));
            diagonal[k] = v[k * parts];
            Arrays.fill(v, k * parts, v.length, 0);
            couplings[k] = k > 0 ? makeReflection(v, (k - 1) * parts) : new double[] {0, 0};
            double[] w = lessPending(Arrays.copyOf(matrix.first(k).times(v), v.length), earlier, earlier.times(v));
            Arrays.fill(w, k * parts, w.length, 0);
            Kernels.get().axpy(-Dense.dot(v, w) / 2, v, 0, w, 0, w.length);
            pending.setAdjointColumn(2 * count, v);
            pending.setAdjointColumn(2 * count + 1, w);
            append(v);
        }
        return updated(matrix, pending, order - count);
    }

    private double[] column(DenseMap matrix, int k) {
        double[] column = new double[matrix.rows() * parts];
        for (int at = 0; at < column.length; at++) {
            column[at] = matrix.values()[(at / parts * matrix.columns() + k) * parts + at % parts];
        }
        return column;
    }

    /** G x less Σ v (w* x) + w (v* x), in place, from the products v* x and w* x. */
    private double[] lessPending(double[] product, DenseMap pending, double[] dots) {
        double[] swapped = new double[dots.length];
        for (int at = 0; at < dots.length; at++) {
            swapped[at] = dots[at ^ parts];
        }
        Kernels.get().axpy(-1, pending.adjointTimes(swapped), 0, product, 0, product.length);
        return product;
    }

    /** Turns a column into the v that reflects it onto its last entry, and returns what that entry becomes. */
    private double[] makeReflection(double[] v, int last) {
        double length = Math.sqrt(Dense.dot(v, v));
        double imaginary = parts == 2 ? v[last + 1] : 0;
        double modulus = Math.hypot(v[last], imaginary);
        double[] entry = modulus > 0
                ? new double[] {-v[last] / modulus * length, -imaginary / modulus * length}
                : new double[] {-length, 0};
        for (int part = 0; part < parts; part++) {
            v[last + part] -= entry[part];
        }
        double factor = length > 0 ? 1 / Math.sqrt(length) / Math.sqrt(length + modulus) : 0;
        for (int at = 0; at < v.length; at++) {
            v[at] *= factor;
        }
        return entry;
    }

    /** The new column of T is (−T V* v, 1). */
    private void append(double[] v) {
        double[] column = Dense.scaled(
                triangle.first(count).adjointTimes(vectors.first(count).times(v)), -1);
        column[count * parts] = 1;
        triangle.setAdjointColumn(count, column);
        vectors.setAdjointColumn(count, v);
    }

    /** The first rows and columns of the matrix, less all that is pending. */
    private DenseMap updated(DenseMap matrix, DenseMap pending, int order) {
        int width = order * parts;
        double[] right = new double[pending.rows() * parts * width];
        double[] left = new double[pending.rows() * parts * order];
        for (int j = 0; j < pending.rows(); j++) {
            double[] own = pending.adjointColumn(j);
            double[][] partner = Interleaved.conjugateDirections(pending.adjointColumn(j ^ 1), parts);
            for (int part = 0; part < parts; part++) {
                System.arraycopy(partner[part], 0, right, (j * parts + part) * width, width);
                for (int i = 0; i < order; i++) {
                    left[(j * parts + part) * order + i] = -own[i * parts + part];
                }
            }
        }
        double[] values = matrix.values();
        for (int i = 1; i < order; i++) {
            System.arraycopy(values, i * matrix.columns() * parts, values, i * width, width);
        }
        if (order > 0) {
            Kernels.get().crossProduct(right, 0, pending.rows() * parts, width, left, order, values);
        }
        return new DenseMap(values, order, order, parts);
    }

    /** The product of the reflections so far. */
    Product product() {
        return new Product(vectors.asReal(), triangle.asReal());
    }

    /** I − V T V*, from V* and T as real matrices. A solve applies many short ones, which then need no copies of x. */
    record Product(DenseMap vectors, DenseMap triangle) {
        /** Reflects the first entries of x in place: in the order of the reduction, or back. */
        void reflect(double[] x, boolean back) {
            double[] dots = new double[vectors.rows()];
            Kernels.get().project(vectors.values(), 0, dots.length, vectors.columns(), x, dots);
            double[] factors = Dense.scaled(back ? triangle.adjointTimes(dots) : triangle.times(dots), -1);
            Kernels.get().accumulate(vectors.values(), 0, dots.length, vectors.columns(), factors, x);
        }
    }
}
