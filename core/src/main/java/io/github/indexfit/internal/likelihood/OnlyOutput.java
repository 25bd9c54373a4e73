package io.github.indexfit.internal.likelihood;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.linalg.Dense;

/** The output of a likelihood with one linear predictor: u = η. */
record OnlyOutput(Likelihood likelihood) implements Output {
    @Override
    public Block labelled(Block block) {
        return block;
    }

    @Override
    public double[] predictor(double[] eta) {
        return eta;
    }

    @Override
    public double[] slopes(double[] eta) {
        return Dense.filled(eta.length, 1);
    }
}
