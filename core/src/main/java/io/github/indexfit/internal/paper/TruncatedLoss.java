package io.github.indexfit.internal.paper;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.SumPass;
import io.github.indexfit.internal.feature.Features;
import io.github.indexfit.internal.hermite.Hermite;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.moment.Tensors;
import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;

/**
 * The loss with the link cut down to its first Hermite term. On the sphere it is a constant minus twice the
 * correlation mean (y − ȳ) hₖ(w·x), so one pass of O(nd) gives its value and its gradient.
 *
 * @param correlation mean (y − ȳ) hₖ(w·x)
 * @param ascent its Riemannian gradient, √k (I − wwᵀ) mean (y − ȳ) hₖ₋₁(w·x) x
 */
public record TruncatedLoss(double correlation, double[] ascent) {

    /** At a unit w. */
    public static TruncatedLoss at(double[] w, Rows rows, int degree, double labelMean) {
        int d = w.length;
        double[] sums = Tensors.requireFinite(rows.run(new Sums(w, degree, labelMean)));
        double share = sums[d + 1] > 0 ? 1 / sums[d + 1] : 0;
        double[] ascent = Dense.scaled(Arrays.copyOf(sums, d), Math.sqrt(degree) * share);
        Kernels.get().axpy(-Dense.dot(ascent, w), w, 0, ascent, 0, d);
        return new TruncatedLoss(sums[d] * share, ascent);
    }

    /** The gradient's sum, then the correlation's, then the total weight. */
    private record Sums(double[] w, int degree, double labelMean) implements SumPass {
        @Override
        public double[] start() {
            return new double[w.length + 2];
        }

        @Override
        public void add(double[] sums, Block block) {
            int d = w.length;
            Kernels.RowFactors factors = (row, count, z, at) -> {
                for (int i = 0; i < count; i++) {
                    double label = block.weight(row + i) * (block.y()[row + i] - labelMean);
                    sums[d] += label * Hermite.value(degree, z[at + i]);
                    sums[d + 1] += block.weight(row + i);
                    z[at + i] = label * Hermite.value(degree - 1, z[at + i]);
                }
            };
            Features.of(block).fused(block.rows(), w, factors, sums);
        }
    }
}
