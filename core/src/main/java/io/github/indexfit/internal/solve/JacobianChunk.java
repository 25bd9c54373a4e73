package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.feature.Features;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.kernels.Kernels;
import java.io.Serializable;
import java.util.Arrays;

/**
 * Rows of the Jacobian in factored form. The core's columns are written out. The columns of an index's weights are the
 * features themselves, times one factor for each row.
 *
 * @param core row-major
 * @param factors for each of the layout's indices, what a row's features are multiplied by
 * @param indices the value of each index
 * @param residuals Pearson's, whose product with the Jacobian is the gradient
 */
record JacobianChunk(Features x, int from, double[] core, double[][] factors, double[][] indices, double[] residuals) {
    /** For these rows, still to be written. */
    static JacobianChunk empty(Layout layout, int coreSize, Block block, int from, int count) {
        int indices = layout.indices().size();
        return new JacobianChunk(
                layout.model().read(Features.of(block), from, count),
                from,
                new double[count * coreSize],
                new double[indices][count],
                new double[indices][count],
                new double[count]);
    }

    int count() {
        return residuals.length;
    }

    /** Copies some of its rows from a workspace. */
    void write(Layout layout, Workspace work, int first, int count, int entry, double[] columns, double[] pearson) {
        int at = first - from;
        int size = core.length / count();
        System.arraycopy(columns, 0, core, at * size, count * size);
        System.arraycopy(pearson, 0, residuals, at, count);
        for (int m = 0; m < factors.length; m++) {
            Layout.Index index = layout.indices().get(m);
            System.arraycopy(work.indexRoots(index, entry, count), 0, factors[m], at, count);
            System.arraycopy(work.index(index.term()), index.number() * count, indices[m], at, count);
        }
    }

    /**
     * A vector over the parameters, as products take it.
     *
     * @param weights for each index, the entries outside the core, on {@code all} features
     */
    record Operand(double[] inCore, double[][] weights, int[] all) implements Serializable {
        static Operand of(double[] vector, Layout layout, Partition partition, int width) {
            double[] inCore = partition.gather(0, vector);
            double[] outside = vector.clone();
            partition.scatter(0, new double[inCore.length], outside);
            return new Operand(inCore, layout.readWeights(outside, width), Dense.range(width));
        }
    }

    /** J v. */
    double[] times(Operand v) {
        int count = count();
        double[] product = new double[count];
        double[] z = new double[count];
        Kernels.get().project(core, 0, count, v.inCore.length, v.inCore, product);
        for (int m = 0; m < factors.length; m++) {
            x.project(v.all, v.weights[m], from, count, z);
            for (int i = 0; i < count; i++) {
                product[i] += factors[m][i] != 0 ? factors[m][i] * z[i] : 0;
            }
        }
        return product;
    }

    /** Adds Σᵢ factor · values[i] · xᵢ for each index, one after the other, from {@code at}. */
    void addByFeature(double[] values, double[] out, int at) {
        double[][] scaled = new double[factors.length][];
        Arrays.setAll(scaled, m -> scaled(m, values));
        x.addGradient(from, count(), scaled, out, at);
    }

    /** Each of index m's factors times a value. A factor of 0 gives 0 even beside a NaN. */
    double[] scaled(int m, double[] values) {
        double[] scaled = new double[count()];
        for (int i = 0; i < scaled.length; i++) {
            scaled[i] = factors[m][i] != 0 ? factors[m][i] * values[i] : 0;
        }
        return scaled;
    }
}
