package io.github.indexfit.internal.search.start;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.linalg.SymmetricEigen;
import io.github.indexfit.internal.moment.Moments;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Threshold;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Expectation propagation for z = Xw with w ~ N(0, I/d) and a known link. Each row's index is predicted from the other
 * rows alone, and then corrected by its own label. No row can confirm its own mistake, as it does in least squares, so
 * the direction is found from far fewer rows.
 */
public final class ExpectationPropagation {
    private final Sample rotated;
    private final double[] variances;
    private double[] index = new double[0];

    /** Rotates centred features to their principal axes, where the linear half of a step is diagonal. */
    private ExpectationPropagation(Sample centred) {
        int width = centred.width();
        SymmetricEigen eigen = SymmetricEigen.of(centred.covariance(), width);
        double[] axes = IntStream.range(0, width)
                .mapToObj(eigen::vector)
                .flatMapToDouble(Arrays::stream)
                .toArray();
        rotated = centred.times(Dense.transposed(axes, width), width);
        variances = eigen.values();
    }

    /** The starts so far, propagated. */
    public static List<Start> ofEarlier(Residuals residuals) {
        return of(same -> List.copyOf(same.offered)).starts(residuals);
    }

    /** A generator's starts, each propagated until one settles. Without a given link, they stay as they are. */
    public static StartGenerator of(StartGenerator generator) {
        return residuals -> {
            List<Start> starts = generator.starts(residuals);
            boolean possible =
                    !residuals.matches.isEmpty() && residuals.centred.width() <= Threshold.LARGEST_ORDER.count();
            return possible ? new ExpectationPropagation(residuals.centred).propagated(starts, residuals) : starts;
        };
    }

    private List<Start> propagated(List<Start> starts, Residuals residuals) {
        List<Start> found = new ArrayList<>();
        for (LinkChannel channel : residuals.channels()) {
            for (Start start : starts) {
                double unknown = run(channel, residuals.white.project(start.direction()));
                if (unknown < Threshold.PROPAGATION_TRUST.get() && Double.isFinite(Dense.dot(index, index))) {
                    found.add(Start.of(start.name() + ", propagated", residuals.whitening.along(index)));
                    // Propagation can be sure of a wrong index, so the labels must follow the link along it too.
                    double[] ranks = Statistics.ranks(channel.link().values(index));
                    if (unknown <= Threshold.PROPAGATION_END.get()
                            && Statistics.correlation(ranks, residuals.ranks) > Threshold.DISTINCT.get()) {
                        return found;
                    }
                }
            }
        }
        return found;
    }

    /** Sets {@link #index} from a guess of variance 1, and returns the share of its variance that is still unknown. */
    private double run(LinkChannel channel, double[] guess) {
        int rows = rotated.size();
        double[] cavity = Dense.scaled(guess, Math.sqrt(Threshold.PROPAGATION_TRUST.get()));
        double unknown = 1 - Threshold.PROPAGATION_TRUST.get();
        double[] means = new double[rows];
        double[] pulls = new double[rows];
        double precision = 0;
        double end = Threshold.PROPAGATION_END.get();
        for (int step = 0;
                step < Threshold.FINAL_STEPS.count() && unknown > end && unknown < Threshold.SAME.get();
                step++) {
            // The labels' message about z: the posterior divided by the cavity, in natural parameters.
            double left = Math.max(Statistics.mean(channel.posterior(cavity, unknown, means)), 1e-4);
            double share = step == 0 ? 1 : Threshold.PROPAGATION_DAMPING.get();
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
            double before = unknown;
            unknown = Math.min(1, 1 / (1 / spread - precision));
            if (Math.abs(unknown - before) < end * end) {
                break;
            }
            for (int i = 0; i < rows; i++) {
                cavity[i] = unknown * (index[i] / spread - pulls[i]);
            }
        }
        return unknown;
    }
}
