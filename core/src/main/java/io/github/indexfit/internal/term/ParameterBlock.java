package io.github.indexfit.internal.term;

import java.io.Serializable;

/**
 * Where one term's free parameters lie in the solver's vector: its weights, then its curve's parameters, then its
 * loadings. A part that is frozen is empty.
 *
 * @param term the term's position in its model
 */
public record ParameterBlock(int term, int weightsAt, int curveAt, int loadingsAt, int end) implements Serializable {

    public int weightCount() {
        return curveAt - weightsAt;
    }

    public int curveCount() {
        return loadingsAt - curveAt;
    }

    public int loadingCount() {
        return end - loadingsAt;
    }
}
