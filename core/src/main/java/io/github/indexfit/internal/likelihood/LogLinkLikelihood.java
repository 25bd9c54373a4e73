package io.github.indexfit.internal.likelihood;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.linalg.Statistics;
import java.util.Arrays;

/** A family under the log link. With ρ = μ / V(μ), the score is ρ (y − μ) and the expected curvature ρ μ. */
interface LogLinkLikelihood extends Likelihood {
    /** Keeps ρ finite. */
    double LEAST_MEAN = Math.exp(-InverseLink.LARGEST_LOG_MEAN);

    /** ρ. */
    double meanOverVariance(double mean);

    @Override
    default InverseLink inverseLink() {
        return InverseLink.EXPONENTIAL;
    }

    @Override
    default double variance(double mean) {
        return mean / meanOverVariance(mean);
    }

    /** Amounts may be in any unit, so no floor applies. */
    @Override
    default double spread(double mean) {
        return Math.sqrt(variance(mean));
    }

    @Override
    default double residual(double y, double eta) {
        double mean = mean(eta);
        return (y - mean) * meanOverVariance(mean);
    }

    @Override
    default void differentiate(Block block, int from, int count, double[] eta, double[] score, double[] curvature) {
        for (int i = 0; i < count; i++) {
            double mean = Math.max(mean(eta[i]), LEAST_MEAN);
            double factor = block.weight(from + i) * meanOverVariance(mean);
            score[i] = factor * (block.y()[from + i] - mean);
            curvature[i] = factor * mean;
        }
    }

    /** log(Σ y / Σ exp(offset)), in any unit. A stretch of rows that are all 0 gets a small mean. */
    @Override
    default double startingIntercept(double[] labels, double[] offsets) {
        double mean = Statistics.mean(labels);
        return Math.log(mean > 0 ? mean : 0.5 / (labels.length + 1))
                - Math.log(
                        Statistics.mean(Arrays.stream(offsets).map(this::mean).toArray()));
    }
}
