package io.github.indexfit.internal.likelihood;

import io.github.indexfit.internal.data.Block;
import java.util.List;

/** A likelihood of several linear predictors. What concerns one number, such as a variance, is asked of its {@link #outputs}. */
interface VectorLikelihood extends Likelihood {
    @Override
    double loss(Block block, int row, double[] eta, int at, int stride);

    @Override
    List<PredictorAxis> axes(Block rows, double[] eta);

    @Override
    List<Output> outputs();

    @Override
    default double total(Block block, int from, int count, double[] eta) {
        double total = 0;
        for (int i = 0; i < count; i++) {
            double weight = block.weight(from + i);
            total += weight > 0 ? weight * loss(block, from + i, eta, i, count) : 0;
        }
        return total;
    }

    @Override
    default double loss(double y, double eta) {
        throw new UnsupportedOperationException("A row has several linear predictors");
    }

    @Override
    default double variance(double mean) {
        throw new UnsupportedOperationException("A row has several means");
    }

    @Override
    default double reportedDispersion(double pearson) {
        return Double.NaN;
    }
}
