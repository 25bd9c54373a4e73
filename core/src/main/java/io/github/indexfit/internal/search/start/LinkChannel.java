package io.github.indexfit.internal.search.start;

import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.internal.term.Curve;
import java.util.Arrays;

/** The likelihood p(y | z) of each label on a grid over z, kept only where it is not negligible. */
final class LinkChannel {

    private final Curve link;
    private final double step;
    private final double[][] points;
    private final double[][] likelihoods;

    /** Labels are the link's values at the evenly spaced grid points, plus Gaussian noise. */
    LinkChannel(double[] grid, Curve link, double[] labels, double noise) {
        this.link = link;
        double[] values = link.values(grid);
        step = grid[1] - grid[0];
        // Where the link is steep, a label's likelihood is widened to the grid's resolution, keeping its mass.
        double[] widths = new double[grid.length];
        Arrays.setAll(widths, k -> Math.hypot(noise, values[Math.max(k, 1)] - values[Math.max(k, 1) - 1]));
        points = new double[labels.length][];
        likelihoods = new double[labels.length][];
        double[] at = new double[grid.length];
        double[] likelihood = new double[grid.length];
        for (int i = 0; i < labels.length; i++) {
            int count = 0;
            for (int k = 0; k < grid.length; k++) {
                double gap = (labels[i] - values[k]) / widths[k];
                if (Math.abs(gap) < 4) {
                    at[count] = grid[k];
                    likelihood[count++] = Math.exp(-gap * gap / 2) * noise / widths[k];
                }
            }
            points[i] = Arrays.copyOf(at, count);
            likelihoods[i] = Arrays.copyOf(likelihood, count);
        }
    }

    Curve link() {
        return link;
    }

    /** Overwrites {@code means} with E[z | y] under the priors N(prior[i], variance), and returns the variances. */
    double[] posterior(double[] prior, double variance, double[] means) {
        double strayMass = Threshold.STRAY_LABELS.get() * Math.sqrt(2 * Math.PI * variance) / step;
        double[] variances = new double[prior.length];
        for (int i = 0; i < prior.length; i++) {
            double mass = strayMass;
            double first = 0;
            double second = strayMass * variance;
            for (int k = 0; k < points[i].length; k++) {
                double gap = points[i][k] - prior[i];
                double exponent = gap * gap / (2 * variance);
                double weight = exponent < 16 ? likelihoods[i][k] * Math.exp(-exponent) : 0;
                mass += weight;
                first += weight * gap;
                second += weight * gap * gap;
            }
            means[i] = prior[i] + first / mass;
            variances[i] = second / mass - (first / mass) * (first / mass);
        }
        return variances;
    }
}
