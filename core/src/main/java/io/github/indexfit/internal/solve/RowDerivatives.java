package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.likelihood.Likelihood;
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
            RowDerivatives part = of(block, Arrays.copyOfRange(eta, at, at + count), loss.likelihood());
            System.arraycopy(part.scores, 0, scores, at, count);
            System.arraycopy(part.curvatures, 0, curvatures, at, count);
            at += count;
        }
        return new RowDerivatives(scores, curvatures);
    }

    public static RowDerivatives of(Block block, double[] eta, Likelihood likelihood) {
        RowDerivatives rows = new RowDerivatives(new double[eta.length], new double[eta.length]);
        likelihood.differentiate(block, 0, eta.length, eta, rows.scores, rows.curvatures);
        return rows;
    }
}
