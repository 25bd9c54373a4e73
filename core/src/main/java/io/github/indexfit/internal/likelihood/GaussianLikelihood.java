package io.github.indexfit.internal.likelihood;

import io.github.indexfit.internal.data.Block;

/** Squared error: the loss is (y − η)². */
record GaussianLikelihood() implements AdditiveNoise {

    @Override
    public double loss(double y, double eta) {
        return (y - eta) * (y - eta);
    }

    @Override
    public void differentiate(Block block, int from, int count, double[] eta, double[] score, double[] curvature) {
        double[] y = block.y();
        double[] weights = block.weights();
        if (weights == null) {
            for (int i = 0; i < count; i++) {
                score[i] = y[from + i] - eta[i];
                curvature[i] = 1;
            }
            return;
        }
        for (int i = 0; i < count; i++) {
            score[i] = weights[from + i] * (y[from + i] - eta[i]);
            curvature[i] = weights[from + i];
        }
    }

    @Override
    public boolean isSquaredError() {
        return true;
    }

    @Override
    public double logNormaliser(double y, double weight) {
        return weight == 1 ? 0 : Math.log(weight) / 2;
    }

    /** With the variance at its maximum, total / rows. */
    @Override
    public double logLikelihood(double total, double rows) {
        return -rows / 2 * (Math.log(2 * Math.PI * total / rows) + 1);
    }

    /** Standardised labels have mean 0, and one step reaches the optimum from any start. */
    @Override
    public double startingIntercept(double[] labels, double[] offsets) {
        return 0;
    }
}
