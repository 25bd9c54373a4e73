package io.github.indexfit.internal.penalty;

import java.util.List;
import java.util.stream.IntStream;

/**
 * A smooth prior on weights that lie on a grid. The weights are a sum of cosine waves, and a wave with angular frequencies ω has
 * the precision λ · exp(Σ (ℓ ω)² / 2), for a length scale ℓ on each axis. That is the spectrum of a Gaussian covariance, so this
 * is automatic smoothness determination in the Fourier domain.
 */
public interface GridPrior {
    /** A precision stops growing here, which keeps the solver's matrix well conditioned. Such a wave is as good as absent. */
    double MOST_EXPONENT = 16;

    /** The length scales of a term that has learned none, in cells. */
    double[] firstLengths();

    /** ω for each axis, of the wave that a feature stands for; empty if the feature is not on the grid. */
    double[] frequencies(int feature);

    /**
     * The row that gives that wave's coefficient from an index's weights.
     *
     * @param position of the feature in the support
     * @param at the position of the index's first weight among the parameters
     */
    default RootRow coefficient(int[] support, int position, int at) {
        return RootRow.consecutive(at + position, 1, 1);
    }

    /** The logarithm of a wave's precision over λ. */
    static double exponent(double[] frequencies, double[] lengths) {
        double sum = 0;
        for (int axis = 0; axis < frequencies.length; axis++) {
            double phase = lengths[axis] * frequencies[axis];
            sum += phase * phase / 2;
        }
        return Math.min(MOST_EXPONENT, sum);
    }

    /** The root that takes the place of a plain ridge on an index, with a row for each feature of its support. */
    default List<RootRow> root(int[] support, int at, double[] lengths) {
        return IntStream.range(0, support.length)
                .mapToObj(k -> coefficient(support, k, at).times(Math.exp(exponent(frequencies(support[k]), lengths))))
                .toList();
    }
}
