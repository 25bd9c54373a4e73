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
                new Jacobian(middle, partition.core(middle), loss, null),
                ahead.model(),
                behind.model(),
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
    private record Differences(Jacobian middle, Predictor ahead, Predictor behind, JacobianChunk.Operand change)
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
                JacobianChunk chunk =
                        JacobianChunk.empty(middle.layout(), middle.core().size(), block, from, count);
                double[] predicted = new double[1];
                middle.forEachPiece(block, from, from + count, (work, same, first, some, entry, columns, residuals) -> {
                    chunk.write(middle.layout(), work, first, some, entry, columns, residuals);
                    predicted[0] -= 2 * Dense.dot(chunk.times(change), chunk.residuals());
                });
                sums[0] += Math.abs(actual - predicted[0]);
                sums[1] += Math.abs(actual);
                sums[2] += Math.max(before, count);
            }
        }

        private double total(Predictor model, Block block, int from, int count) {
            return middle.loss().likelihood().total(block, from, count, Workspace.of(model, block, from, count).eta);
        }
    }
}
