package io.github.indexfit.internal.inference;

import java.io.Serializable;

/**
 * The sums behind bits per spike: the Poisson log likelihood of a model less that of the best constant rate on the same rows, over
 * the number of events and log 2. With offsets, the constant is a rate per unit of exposure.
 */
final class SpikeInformation implements Serializable {
    private static final long serialVersionUID = 1L;

    private double spikes;
    private double exposure;

    /** Σ y (η − offset) − μ. */
    private double logLikelihood;

    /** η includes the offset. */
    void add(double y, double eta, double mean, double offset, double weight) {
        spikes += weight * y;
        exposure += weight * Math.exp(offset);
        logLikelihood += weight * (y * (eta - offset) - mean);
    }

    void merge(SpikeInformation other) {
        spikes += other.spikes;
        exposure += other.exposure;
        logLikelihood += other.logLikelihood;
    }

    /** NaN if there is no spike. */
    double bitsPerSpike() {
        double bits = (logLikelihood / spikes - Math.log(spikes / exposure) + 1) / Math.log(2);
        return Double.isFinite(bits) ? bits : Double.NaN;
    }
}
