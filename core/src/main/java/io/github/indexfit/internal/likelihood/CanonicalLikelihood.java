package io.github.indexfit.internal.likelihood;

import io.github.indexfit.internal.data.Block;

/** A family under its canonical link, where dμ/dη = V(μ): the score is y − μ and the curvature V(μ). */
interface CanonicalLikelihood extends Likelihood {
    @Override
    default void differentiate(Block block, int from, int count, double[] eta, double[] score, double[] curvature) {
        InverseLink link = inverseLink();
        double[] y = block.y();
        for (int i = 0; i < count; i++) {
            double weight = block.weight(from + i);
            double mean = link.mean(eta[i]);
            score[i] = weight * (y[from + i] - mean);
            curvature[i] = weight * Math.max(variance(mean), LEAST_VARIANCE);
        }
    }

    @Override
    default boolean countsEvents() {
        return true;
    }
}
