package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.penalty.RootRow;
import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A symmetric matrix's diagonal blocks. Entries outside them are left out, which keeps it positive semidefinite.
 *
 * @param blocks row-major, with both triangles
 */
record BlockMatrix(Partition partition, double[][] blocks) {
    BlockMatrix copy() {
        return new BlockMatrix(
                partition, Arrays.stream(blocks).map(double[]::clone).toArray(double[][]::new));
    }

    /** An entry within a block. */
    double get(int a, int b) {
        return blocks[partition.blockOf(a)][position(a, b)];
    }

    void add(int a, int b, double value) {
        if (partition.blockOf(a) == partition.blockOf(b)) {
            blocks[partition.blockOf(a)][position(a, b)] += value;
        }
    }

    /** Adds factor · r rᵀ. */
    void add(double factor, RootRow row) {
        int[] columns = row.columns();
        for (int a = 0; a < columns.length; a++) {
            for (int b = 0; b < columns.length; b++) {
                add(columns[a], columns[b], factor * row.weight() * row.coefficients()[a] * row.coefficients()[b]);
            }
        }
    }

    /** Adds a pin's matrix if it lies within the core, and tells whether it does. */
    boolean add(Pin pin) {
        double[] normal = pin.normal();
        boolean inside = inCore(pin.at(), normal.length);
        for (int k = 0; inside && k < normal.length; k++) {
            Kernels.get()
                    .axpy(
                            pin.stiffness() * normal[k],
                            normal,
                            0,
                            blocks[0],
                            position(pin.at() + k, pin.at()),
                            normal.length);
        }
        return inside;
    }

    boolean inCore(int at, int count) {
        return partition.isWhole() || IntStream.range(at, at + count).allMatch(k -> partition.blockOf(k) == 0);
    }

    /** The product of the square of {@code count} rows and columns from {@code at}, which are in the core, and a vector's entries there. */
    double[] times(double[] vector, int at, int count) {
        double[] product = new double[count];
        Arrays.setAll(product, k -> Kernels.get().dot(blocks[0], position(at + k, at), vector, at, count));
        return product;
    }

    private int position(int a, int b) {
        return partition.position(a) * partition.block(partition.blockOf(a)).length + partition.position(b);
    }
}
