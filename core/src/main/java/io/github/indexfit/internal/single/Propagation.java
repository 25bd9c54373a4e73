package io.github.indexfit.internal.single;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.SymmetricEigen;
import io.github.indexfit.internal.moment.Moments;
import io.github.indexfit.internal.sample.Sample;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Expectation propagation for z = Xw with w ~ N(0, I/d) and a known link. Each row's index is predicted from the other
 * rows alone, and then corrected by its own label. No row can confirm its own mistake, as it does in least squares, so
 * the direction is found from far fewer rows.
 */
final class Propagation {
    /** The eigendecomposition is the limit. */
    static final int MOST_FEATURES = 1200;

    private static final int STEPS = 100;
    private static final double DAMPING = 0.6;
    /** The share of the index's variance that a start is taken to know. */
    private static final double FIRST_TRUST = 0.3;
    /** Gauss-Newton takes over once the unknown share is this small. */
    private static final double ENOUGH = 0.015;

    private static final double PROMISING = 0.3;

    private final Sample rotated;
    private final double[] variances;

    /** Rotates centred features to their principal axes, where the linear half of a step is diagonal. */
    Propagation(Sample centred) {
        int width = centred.width();
        SymmetricEigen eigen = SymmetricEigen.of(centred.covariance(), width);
        double[] axes = new double[width * width];
        for (int c = 0; c < width; c++) {
            double[] axis = eigen.vector(c);
            for (int k = 0; k < width; k++) {
                axes[k * width + c] = axis[k];
            }
        }
        rotated = centred.times(axes, width);
        variances = eigen.values();
    }

    /** The index on each row, and whether nearly all of its variance is known. */
    record Result(double[] index, boolean settled) {}

    /** Runs from a guess at the index, of variance 1. Returns null if that came to nothing. */
    @Nullable
    Result run(Channel channel, double[] guess) {
        int rows = rotated.size();
        double[] cavity = Dense.scaled(guess, Math.sqrt(FIRST_TRUST));
        double unknown = 1 - FIRST_TRUST;
        double[] means = new double[rows];
        double[] pulls = new double[rows];
        double[] index = guess;
        double precision = 0;
        for (int step = 0; step < STEPS && unknown > ENOUGH && unknown < 0.995; step++) {
            // The labels' message about z: the posterior divided by the cavity, in natural parameters.
            double left = Math.max(channel.posterior(cavity, unknown, means), 1e-4);
            double share = step == 0 ? 1 : DAMPING;
            for (int i = 0; i < rows; i++) {
                pulls[i] += share * (means[i] / left - cavity[i] / unknown - pulls[i]);
            }
            precision += share * (Math.max(1 / left - 1 / unknown, 1e-3) - precision);
            // The posterior of w under that message, and then the cavity: that posterior divided by the message.
            double[] weights = Moments.ofLabels(rotated.relabelled(pulls), 1, 0);
            double spread = 0;
            for (int k = 0; k < weights.length; k++) {
                double variance = 1 / (weights.length + rows * precision * Math.max(0, variances[k]));
                weights[k] *= rows * variance;
                spread += variances[k] * variance;
            }
            index = rotated.project(weights);
            unknown = Math.min(1, 1 / (1 / spread - precision));
            for (int i = 0; i < rows; i++) {
                cavity[i] = unknown * (index[i] / spread - pulls[i]);
            }
        }
        return unknown < PROMISING && Arrays.stream(index).allMatch(Double::isFinite)
                ? new Result(index, unknown <= ENOUGH)
                : null;
    }
}
