package io.github.indexfit.internal.diagnostic;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.solve.Fit;
import java.util.Arrays;

/** Each row's weighted score −½ ∂loss/∂η and curvature at a fit. Their ratio is the working residual. */
record RowScores(double[] score, double[] curvature) {
    static RowScores of(Sample sample, Fit fit) {
        Likelihood likelihood = fit.loss().likelihood();
        double[] eta = sample.predictor(fit.model());
        RowScores all = new RowScores(new double[eta.length], new double[eta.length]);
        int at = 0;
        for (Block block : sample.blocks()) {
            int rows = block.rows();
            RowScores part = of(block, Arrays.copyOfRange(eta, at, at + rows), likelihood);
            System.arraycopy(part.score, 0, all.score, at, rows);
            System.arraycopy(part.curvature, 0, all.curvature, at, rows);
            at += rows;
        }
        return all;
    }

    static RowScores of(Block block, double[] eta, Likelihood likelihood) {
        RowScores rows = new RowScores(new double[eta.length], new double[eta.length]);
        likelihood.differentiate(block, 0, eta.length, eta, rows.score, rows.curvature);
        return rows;
    }
}
