package io.github.indexfit.internal.paper;

import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Lanczos;
import io.github.indexfit.internal.moment.Moments;
import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Directions for neurons whose masks differ. It back-fits the second moment by Σ zⱼzⱼᵀ with each zⱼ on its own mask,
 * and so needs only the moment's block on each mask.
 */
final class MaskedStart {
    private static final int SWEEPS = 20;
    private static final int LANCZOS_STEPS = 30;

    private MaskedStart() {}

    /** Unit directions on each neuron's inputs, from rows whose labels have no affine part. */
    static double[][] directions(Rows curved, int[][] inputs) {
        int neurons = inputs.length;
        double[][] blocks = new double[neurons][];
        double[][] units = new double[neurons][];
        SplittableRandom random = new SplittableRandom(0);
        for (int j = 0; j < neurons; j++) {
            blocks[j] = Moments.ofLabels(MomentRegression.columns(curved, inputs[j], false), 2, 0);
            units[j] = Dense.gaussian(inputs[j].length, random);
        }
        double[] strengths = new double[neurons];
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            for (int j = 0; j < neurons; j++) {
                int r = inputs[j].length;
                double[] left = blocks[j].clone();
                for (int other = 0; other < neurons; other++) {
                    if (other != j) {
                        double[] shared = onMask(inputs[j], inputs[other], units[other]);
                        for (int k = 0; k < r; k++) {
                            Kernels.get().axpy(-strengths[other] * shared[k], shared, 0, left, k * r, r);
                        }
                    }
                }
                Lanczos.Pair top = Lanczos.extremes(v -> Dense.times(left, v), units[j], LANCZOS_STEPS)
                        .highest();
                units[j] = top.vector();
                strengths[j] = Math.max(0, top.value());
            }
        }
        return units;
    }

    /** Another neuron's weights at the inputs of a mask, 0 where it has none. */
    private static double[] onMask(int[] mask, int[] inputs, double[] weights) {
        double[] shared = new double[mask.length];
        for (int k = 0; k < mask.length; k++) {
            int at = Arrays.binarySearch(inputs, mask[k]);
            shared[k] = at < 0 ? 0 : weights[at];
        }
        return shared;
    }
}
