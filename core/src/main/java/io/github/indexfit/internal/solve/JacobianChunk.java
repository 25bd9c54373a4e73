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
 */
record JacobianChunk(Features x, int from, int count, double[] core, double[][] factors) {
    /** Entry a of the workspace's rows, whose {@code core} columns it has just written. It shares no buffer with the workspace. */
    static JacobianChunk of(
            Workspace work, Block block, int from, int count, int a, double[] columns, Layout layout, Layout core) {
        double[][] factors = new double[layout.indices().size()][];
        Arrays.setAll(factors, m -> work.indexRoots(layout.indices().get(m), a, count));
        return new JacobianChunk(
                work.features(block), from, count, Arrays.copyOf(columns, count * core.size()), factors);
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
        Arrays.setAll(scaled, m -> scaled(m, values, 0));
        x.addGradient(from, count, scaled, out, at);
    }

    /** Each of index m's factors times a value. A factor of 0 gives 0 even beside a NaN. */
    double[] scaled(int m, double[] values, int at) {
        double[] scaled = new double[count];
        for (int i = 0; i < count; i++) {
            scaled[i] = factors[m][i] != 0 ? factors[m][i] * values[at + i] : 0;
        }
        return scaled;
    }
}
