package io.github.indexfit.internal.model;

import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.linalg.Statistics;

/**
 * Intervals for a yes/no outcome: [0, 0], [1, 1] or [0, 1]. An outcome is left out if its probability is under ½, at most
 * 1 − level, and under the cutoff that held-out rows allow.
 *
 * @param count the number of held-out rows
 * @param levels increasing; a level between two takes the cutoffs of the higher, and one above all those of the last
 * @param no for each level, the cutoff for leaving out 0; likewise {@code yes} for 1
 */
public record OutcomeCutoffs(long count, double[] levels, double[] no, double[] yes) implements Calibration {

    @Override
    public Rule at(double level, Likelihood likelihood) {
        int l = Math.min(Statistics.countBelow(levels, level), levels.length - 1);
        return (filled, eta, margins) -> {
            double[][] ends = new double[2][eta.length];
            for (int i = 0; i < eta.length; i++) {
                ends[0][i] = leftOut(1 - likelihood.mean(eta[i] - margins[i]), level, no[l]) ? 1 : 0;
                ends[1][i] = leftOut(likelihood.mean(eta[i] + margins[i]), level, yes[l]) ? 0 : 1;
            }
            return ends;
        };
    }

    private static boolean leftOut(double probability, double level, double cutoff) {
        return probability <= 1 - level && probability < Math.min(cutoff, 0.5);
    }
}
