package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.SumPass;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.kernels.Kernels;

/**
 * Tells a kink from wrong derivatives, when steps fail. It compares the slope of the loss along the failed direction
 * with a central difference, at a point a little way along it. A minimum puts rows on their kinks, and that point has
 * them off again, so right derivatives agree there and wrong ones do not.
 */
final class SlopeCheck {
    /** The distance to that point, and the difference's half width, as shares of 1 + |θ|. */
    private static final double DISTANCE = 1e-4;

    private static final double HALF_WIDTH = 1e-7;

    /** The share by which slopes may disagree. It covers the odd row that has a kink within the difference. */
    private static final double TOLERANCE = 0.02;

    /** A bound on the relative rounding error of a total loss, with room for cancellation in η. */
    private static final double ROUNDING = 1e-12;

    private SlopeCheck() {}

    /** Takes one pass, without a Gram matrix. A loss that is not finite nearby marks a bound, and is no fault. */
    static boolean findsFault(Rows rows, Layout layout, Partition partition, Loss loss, double[] step) {
        double[] theta = layout.parameters();
        double[] direction = Dense.scaled(Dense.unit(step), 1 + Dense.length(theta));
        Layout middle = moved(layout, theta, direction, DISTANCE);
        Layout ahead = moved(layout, theta, direction, DISTANCE + HALF_WIDTH);
        Layout behind = moved(layout, theta, direction, DISTANCE - HALF_WIDTH);
        // Weights on the sphere move along it, and not quite in the direction.
        double[] change = ahead.parameters();
        Kernels.get().axpy(-1, behind.parameters(), 0, change, 0, change.length);
        double[] sums = rows.run(new Differences(
                middle,
                partition.core(middle),
                ahead.model(),
                behind.model(),
                loss,
                JacobianChunk.Operand.of(change, middle, partition, rows.width())));
        return sums[0] > TOLERANCE * sums[1] + ROUNDING * sums[2];
    }

    private static Layout moved(Layout layout, double[] theta, double[] direction, double distance) {
        double[] moved = theta.clone();
        Kernels.get().axpy(distance, direction, 0, moved, 0, moved.length);
        return new Layout(layout.modelAt(moved), layout.freedom());
    }

    /**
     * Σ |actual − predicted change|, Σ |actual change| and the loss with a floor of 1 a row, over chunks of rows. Near
     * a minimum the changes cancel over all rows, but not within a chunk, unless there is only one.
     */
    private record Differences(
            Layout middle, Layout core, Predictor ahead, Predictor behind, Loss loss, JacobianChunk.Operand change)
            implements SumPass {
        @Override
        public double[] start() {
            return new double[3];
        }

        @Override
        public void add(double[] sums, Block block) {

            for (int from = 0; from < block.rows(); from += Workspace.ROWS) {
                int count = Math.min(Workspace.ROWS, block.rows() - from);
                double before = total(behind, block, from, count);
                double actual = total(ahead, block, from, count) - before;
                Workspace chunk = Workspace.of(middle.model(), block, from, count);
                chunk.weigh(loss, block, from, count);
                double[] residuals = chunk.residuals(count);
                double predicted = 0;
                for (int a = 0; a < ahead.predictors(); a++) {
                    double[] jacobian = chunk.jacobian(core, block, from, count, a);
                    double[] moves = JacobianChunk.of(chunk, block, from, count, a, jacobian, middle, core)
                            .times(change);
                    predicted -= 2 * Kernels.get().dot(moves, 0, residuals, a * count, count);
                }
                sums[0] += Math.abs(actual - predicted);
                sums[1] += Math.abs(actual);
                sums[2] += Math.max(before, count);
            }
        }

        private double total(Predictor model, Block block, int from, int count) {
            return loss.likelihood().total(block, from, count, Workspace.of(model, block, from, count).eta);
        }
    }
}
