package io.github.indexfit.internal.data;

import io.github.indexfit.kernels.Kernels;

/** A pass whose result is several vectors of sums, each of its own length. */
public interface RaggedSumPass extends Pass<double[][]> {

    @Override
    default void merge(double[][] sums, double[][] later) {
        for (int k = 0; k < sums.length; k++) {
            Kernels.get().axpy(1, later[k], 0, sums[k], 0, sums[k].length);
        }
    }
}
