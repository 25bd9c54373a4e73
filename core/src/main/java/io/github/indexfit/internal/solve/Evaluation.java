package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.SumPass;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.likelihood.ScaleEstimator;
import io.github.indexfit.internal.term.Predictor;
import org.jspecify.annotations.Nullable;

/**
 * A model's total loss, from one cheap pass.
 *
 * @param scale the estimate of the likelihood's shape parameter at this model; 0 if it has none
 * @param scaleGain the χ² that a move to that estimate promises, where it is one step of an iteration
 */
public record Evaluation(double total, double scale, double scaleGain) {

    public static Evaluation of(Rows rows, Predictor model, Loss loss) {
        ScaleEstimator estimator = loss.likelihood().scaleEstimator().orElse(null);
        double[] sums = rows.run(new Totals(model, loss.likelihood(), estimator));
        return new Evaluation(
                sums[sums.length - 1],
                estimator == null ? 0 : estimator.estimate(sums),
                estimator == null ? 0 : estimator.gain(sums));
    }

    /** The estimator's sums, then the total. */
    private record Totals(
            Predictor model,
            Likelihood likelihood,
            @Nullable ScaleEstimator estimator) implements SumPass {
        @Override
        public double[] start() {
            return new double[estimator == null ? 1 : estimator.size() + 1];
        }

        @Override
        public void add(double[] sums, Block block) {
            for (int from = 0; from < block.rows(); from += Workspace.ROWS) {
                int count = Math.min(Workspace.ROWS, block.rows() - from);
                double[] eta = Workspace.of(model, block, from, count).eta;
                sums[sums.length - 1] += likelihood.total(block, from, count, eta);
                if (estimator != null) {
                    estimator.add(block, from, count, eta, sums);
                }
            }
        }
    }
}
