package io.github.indexfit.internal.data;

/** A pass whose result is a vector of sums. */
public interface SumPass extends Pass<double[]> {

    @Override
    default void merge(double[] partial, double[] later) {
        for (int k = 0; k < partial.length; k++) {
            partial[k] += later[k];
        }
    }
}
