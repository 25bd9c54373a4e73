package io.github.indexfit.internal.hermite;

import java.util.Arrays;
import java.util.Comparator;

/**
 * How many rows recover the direction to an overlap of 0.99, for standard Gaussian features and little noise. The two
 * practical figures are rules of thumb.
 *
 * @param publishedBound the theorem's sample size with every hidden constant set to 1, for ε = 0.02 and δ = 0.1
 * @param publishedAlgorithm what the published algorithm needs in practice
 * @param defaultEstimator what the default estimator needs in practice
 */
public record RowGuide(double publishedBound, double publishedAlgorithm, double defaultEstimator) {
    /** The squared angle at an overlap of 0.99. */
    private static final double EPSILON = 0.02;

    private static final double DELTA = 0.1;
    private static final int LABEL_BINS = 64;

    static RowGuide of(LinkAnalysis link, int d) {
        int k = link.tractableExponent();
        double c = link.leadingCoefficient();
        double log = Math.log(link.fourthMoment() / EPSILON);
        double bound = Math.exp(k)
                * Math.pow(log, k)
                * (k * k / (c * c) * Math.pow(d, Math.ceil(k / 2.0))
                        + link.slopeEnergy() * log * log * d / (EPSILON * DELTA));
        // The descent's fixed point has a squared angle of d E[f² hₖ₋₁²] / (k c² n), and the start must beat d^(k/2).
        double variance = 0;
        for (int i = 0; i < LinkAnalysis.POINTS; i++) {
            double term = link.standardised(i) * Hermite.value(k - 1, LinkAnalysis.point(i));
            variance += LinkAnalysis.mass(i) * term * term / (k * c * c);
        }
        double published = variance * Math.max(d / EPSILON, Math.pow(d, k / 2.0) / 2);
        double transformed = 40 + 3.0 * d / lowDegreeSignal(link);
        return new RowGuide(bound, published, Math.min(published, transformed));
    }

    /** The larger of E[E[hⱼ(z) | y]²] for j = 1 and 2: what the best transform of the labels can see at degree j. */
    private static double lowDegreeSignal(LinkAnalysis link) {
        Integer[] byLabel = new Integer[LinkAnalysis.POINTS];
        Arrays.setAll(byLabel, i -> i);
        Arrays.sort(byLabel, Comparator.comparingDouble(link::standardised));
        double[] signal = new double[3];
        double[] bin = new double[3];
        for (int at = 0; at < byLabel.length; at++) {
            Hermite.addAll(LinkAnalysis.mass(byLabel[at]), LinkAnalysis.point(byLabel[at]), bin);
            boolean last = at + 1 == byLabel.length;
            // Equal labels cannot be told apart, so they share a bin.
            if (last
                    || (bin[0] >= 1.0 / LABEL_BINS
                            && link.standardised(byLabel[at + 1]) - link.standardised(byLabel[at]) > 1e-12)) {
                signal[1] += bin[1] * bin[1] / bin[0];
                signal[2] += bin[2] * bin[2] / bin[0];
                Arrays.fill(bin, 0);
            }
        }
        return Math.max(signal[1], signal[2]);
    }
}
