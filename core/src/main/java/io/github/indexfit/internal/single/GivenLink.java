package io.github.indexfit.internal.single;

import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.hermite.LinkAnalysis;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Refiner;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.Prior;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.ScaledLink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Finds the scales and shifts a, b, s, c of y = a·g(s·z + c) + b for a link g that the user gave. */
public final class GivenLink {
    /** The grid over z has this many points on [−6, 6]. */
    private static final int POINTS = 601;

    private static final int LEVELS = 48;
    /** The noise, as a share of the link's deviation, under which a label is inverted. */
    private static final double ASSUMED_NOISE = 0.2;

    /** The noise that expectation propagation assumes, which also covers the error of a match. */
    private static final double LEAST_NOISE = 0.12;

    private final LinkAnalysis analysis;
    private final double[] grid = new double[POINTS];
    private final double[] masses = new double[POINTS];
    private final double[] values = new double[POINTS];

    /** y ≈ amplitude · g(z) + level for a standard normal z. */
    record Match(double amplitude, double level, double mismatch) {}

    public GivenLink(Expression link) {
        analysis = LinkAnalysis.of(link);
        for (int k = 0; k < POINTS; k++) {
            grid[k] = 12.0 * k / (POINTS - 1) - 6;
            masses[k] = Math.exp(-grid[k] * grid[k] / 2) * 12 / (POINTS - 1) / Math.sqrt(2 * Math.PI);
        }
        link.evaluate(grid, POINTS, values, new double[POINTS]);
    }

    public LinkAnalysis analysis() {
        return analysis;
    }

    /** The maps, one for each plausible sign, that give g(z) about the distribution of the labels. */
    List<Match> matches(double[] labels) {
        double[] sorted = Statistics.sorted(labels);
        double[] own = linkQuantiles();
        double[] theirs = new double[LEVELS];
        Arrays.setAll(theirs, q -> Statistics.quantile(sorted, (q + 0.5) / LEVELS));
        Match rising = match(own, theirs, 1);
        Match falling = match(own, theirs, -1);
        List<Match> matches = new ArrayList<>();
        if (rising.mismatch() <= 1.5 * falling.mismatch() || isOdd()) {
            matches.add(rising);
        }
        if (falling.mismatch() <= 1.5 * rising.mismatch() && !isOdd()) {
            matches.add(falling);
        }
        return matches;
    }

    private double[] linkQuantiles() {
        int[] order = Dense.largest(Dense.scaled(values, -1), POINTS);
        double[] quantiles = new double[LEVELS];
        double mass = 0;
        int q = 0;
        for (int k : order) {
            mass += masses[k];
            for (; q < LEVELS && mass >= (q + 0.5) / LEVELS; q++) {
                quantiles[q] = values[k];
            }
        }
        return quantiles;
    }

    /** Matches the 15% and 85% quantiles' distance and the medians. */
    private Match match(double[] own, double[] theirs, int sign) {
        double ownRange = Statistics.quantile(own, 0.85) - Statistics.quantile(own, 0.15);
        double theirRange = Statistics.quantile(theirs, 0.85) - Statistics.quantile(theirs, 0.15);
        double size = ownRange > 0 && theirRange > 0 ? theirRange / ownRange : 1 / analysis.standardDeviation();
        double level = Statistics.quantile(theirs, 0.5) - sign * size * Statistics.quantile(own, 0.5);
        double mismatch = 0;
        for (int q = 0; q < LEVELS; q++) {
            double gap = theirs[q] - level - sign * size * own[sign > 0 ? q : LEVELS - 1 - q];
            mismatch += Math.min(Math.abs(gap), theirRange);
        }
        return new Match(sign * size, level, mismatch);
    }

    /** Whether g(z) + g(−z) is constant. */
    public boolean isOdd() {
        return analysis.isOdd();
    }

    /**
     * E[z | y], and (m − 1)/(m + 0.3) for m = E[z² | y]: the transforms that correlate best with degrees 1 and 2. A
     * label that the link cannot explain gets 0 for both.
     */
    double[][] inverted(double[] labels, Match match) {
        double noise = ASSUMED_NOISE * Math.abs(match.amplitude()) * analysis.standardDeviation();
        double[] sorted = Statistics.sorted(labels);
        int nodes = Math.min(labels.length, 257);
        double[] at = new double[nodes];
        double[][] table = new double[2][nodes];
        for (int q = 0; q < nodes; q++) {
            at[q] = Statistics.quantile(sorted, q / (nodes - 1.0));
            double mass = 1e-6;
            double first = 0;
            double second = 1e-6;
            for (int k = 0; k < POINTS; k++) {
                double gap = (at[q] - match.level() - match.amplitude() * values[k]) / noise;
                double weight = Math.abs(gap) < 7 ? masses[k] * Math.exp(-gap * gap / 2) : 0;
                mass += weight;
                first += weight * grid[k];
                second += weight * grid[k] * grid[k];
            }
            table[0][q] = first / mass;
            table[1][q] = (second / mass - 1) / (second / mass + 0.3);
        }
        double[][] inverted = new double[2][labels.length];
        for (int i = 0; i < labels.length; i++) {
            int above = Math.max(1, Math.min(nodes - 1, Statistics.countBelow(at, labels[i])));
            double width = at[above] - at[above - 1];
            double share = width > 0 ? (labels[i] - at[above - 1]) / width : 0;
            for (int t = 0; t < 2; t++) {
                inverted[t][i] = table[t][above - 1] + share * (table[t][above] - table[t][above - 1]);
            }
        }
        return inverted;
    }

    /** What each label says about its index. */
    Channel channel(double[] labels, Match match) {
        double[] means = new double[POINTS];
        Arrays.setAll(means, k -> match.level() + match.amplitude() * values[k]);
        return new Channel(
                grid, means, labels, LEAST_NOISE * Math.abs(match.amplitude()) * analysis.standardDeviation());
    }

    /** Replaces a learned term by the nearest a·g(s·z + c) + b, from a grid over s and c. */
    Fit imposed(Sample sample, Fit fit, int j) {
        IndexTerm term = fit.term(j);
        double[] all = sample.first(200).index(term);
        double[] z = Arrays.copyOf(all, Math.min(all.length, 256));
        double[] target = Refiner.values(term.curve(), z);
        double unit = 1 / Math.max(Statistics.deviation(z), 1e-12);
        ScaledLink best = new ScaledLink(analysis.link(), 1, unit, 0);
        double bestScore = -1;
        for (int step = -8; step <= 12; step++) {
            double scale = Math.pow(2, step / 4.0);
            for (int shift = -12; shift <= 12; shift++) {
                for (int sign = analysis.isEven() ? 1 : -1; sign <= 1; sign += 2) {
                    ScaledLink trial =
                            new ScaledLink(analysis.link(), 1, sign * scale * unit, shift * Math.max(1, scale / 2) / 4);
                    // Among equals, as for a periodic or homogeneous link, the plainest scale and shift win.
                    double score = Math.abs(Statistics.correlation(Refiner.values(trial, z), target))
                            - 1e-7 * (Math.abs(step) + Math.abs(shift));
                    if (score > bestScore) {
                        bestScore = score;
                        best = trial;
                    }
                }
            }
        }
        double[] shape = Refiner.values(best, z);
        double variance = Statistics.covariance(shape, shape);
        double amplitude = variance > 0 ? Statistics.covariance(shape, target) / variance : 0;
        ScaledLink curve = new ScaledLink(analysis.link(), amplitude, Math.abs(best.scale()), best.shift());
        IndexTerm imposed =
                new IndexTerm(term.support(), Dense.scaled(term.weights(), Math.signum(best.scale())), curve);
        double level = Statistics.mean(target) - amplitude * Statistics.mean(shape);
        return fit.without(j)
                .plus(imposed, Prior.WEAK)
                .withIntercept(fit.model().intercept() + level);
    }
}
