package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.term.Predictor;
import java.util.Arrays;

/**
 * The derivatives of the loss at a model, for each row of a sample in its order, under one linear predictor. Both carry the row's weight. Their
 * ratio is the working residual.
 *
 * @param scores −½ ∂loss/∂η
 * @param curvatures the weights of the rows in the Gauss-Newton matrix
 */
public record RowDerivatives(double[] scores, double[] curvatures) {

    public static RowDerivatives of(Sample sample, Predictor model, Loss loss) {
        double[] eta = sample.predictor(model);
        double[] scores = new double[eta.length];
        double[] curvatures = new double[eta.length];
        int at = 0;
        for (Block block : sample.blocks()) {
            int count = block.rows();
            double[] score = new double[count];
            double[] curvature = new double[count];
            loss.likelihood().differentiate(block, 0, count, Arrays.copyOfRange(eta, at, at + count), score, curvature);
            System.arraycopy(score, 0, scores, at, count);
            System.arraycopy(curvature, 0, curvatures, at, count);
            at += count;
        }
        return new RowDerivatives(scores, curvatures);
    }
}
