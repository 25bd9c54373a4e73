package io.github.indexfit.internal.moment;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.MappedRows;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Lanczos;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Directions from the Chow tensor with one pair of indices traced out. With R = |x|², that is mean y (R − d − 2) x at
 * degree 3, and mean y (R − d − 4) xxᵀ, up to a multiple of I, at degree 4. One pass gives either, but label noise of
 * energy O(1/d) can hide the true direction from it.
 */
public final class PartialTrace {
    private static final int LANCZOS_STEPS = 80;

    private PartialTrace() {}

    /** Unit vectors: one at degree 3; at degree 4, that of the highest eigenvalue and then that of the lowest. */
    public static List<double[]> directions(Rows rows, int degree, double labelMean) {
        if (degree != 3 && degree != 4) {
            throw new InvalidInputException("The partial trace takes degree 3 or 4, not " + degree + ".");
        }
        int d = rows.width();
        Rows traced = new MappedRows(rows, rows.count(), d, new Radial(labelMean, d + 2.0 * (degree - 2)));

        if (degree == 3) {
            return List.of(Tensors.direction(Moments.ofLabels(traced, 1, 0)));
        }
        Lanczos.Extremes ends = Lanczos.extremes(
                Moments.secondOrder(traced, LANCZOS_STEPS), Dense.gaussian(d, new SplittableRandom(0)), LANCZOS_STEPS);
        return List.of(
                Tensors.direction(ends.highest().vector()),
                Tensors.direction(ends.lowest().vector()));
    }

    /** Replaces y by (y − labelMean) (|x|² − shift). */
    private record Radial(double labelMean, double shift) implements MappedRows.Rewrite {
        @Override
        public Block apply(Block block) {
            double[] labels = block.squaredLengths();
            Arrays.setAll(labels, i -> (block.y()[i] - labelMean) * (labels[i] - shift));
            return block.withLabels(labels);
        }
    }
}
