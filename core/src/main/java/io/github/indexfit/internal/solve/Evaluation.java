package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.SumPass;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.term.Predictor;

/**
 * A model's total loss, from one cheap pass.
 *
 * @param scale under a robust loss, 1.4826 times the median absolute residual; else 0
 */
public record Evaluation(double total, double scale) {
    /** Absolute residuals are binned by the top bits of their doubles: 8 bins an octave, from 2⁻²⁴ to 2⁸. */
    private static final int SHIFT = 49;

    private static final long FIRST_BIN = Double.doubleToRawLongBits(0x1p-24) >>> SHIFT;
    private static final int BINS = 256;

    public static Evaluation of(Rows rows, Predictor model, Loss loss) {
        double[] sums = rows.run(new Totals(model, loss));
        return new Evaluation(sums[0], loss.robust() ? Statistics.MEDIAN_TO_DEVIATION * median(sums) : 0);
    }

    private static double median(double[] sums) {
        double remaining = 0;
        for (int bin = 0; bin < BINS; bin++) {
            remaining += sums[1 + bin] / 2;
        }
        for (int bin = 0; bin < BINS; bin++) {
            if (sums[1 + bin] > 0 && remaining <= sums[1 + bin]) {
                return edge(bin) + (edge(bin + 1) - edge(bin)) * remaining / sums[1 + bin];
            }
            remaining -= sums[1 + bin];
        }
        return edge(BINS);
    }

    private static double edge(int bin) {
        return Double.longBitsToDouble((FIRST_BIN + bin) << SHIFT);
    }

    private record Totals(Predictor model, Loss loss) implements SumPass {
        @Override
        public double[] start() {
            return new double[loss.robust() ? 1 + BINS : 1];
        }

        @Override
        public void add(double[] sums, Block block) {
            for (int from = 0; from < block.rows(); from += Workspace.ROWS) {
                add(sums, block, from, Math.min(Workspace.ROWS, block.rows() - from));
            }
        }

        private void add(double[] sums, Block block, int from, int count) {
            double[] eta = Workspace.of(model, block, from, count).eta;
            sums[0] += loss.total(block, from, count, eta);
            for (int i = 0; i < count && sums.length > 1; i++) {
                int bin = (int)
                        ((Double.doubleToRawLongBits(Math.abs(block.y()[from + i] - eta[i])) >>> SHIFT) - FIRST_BIN);
                sums[1 + Math.max(0, Math.min(BINS - 1, bin))] += block.weight(from + i);
            }
        }
    }
}
