package io.github.indexfit.internal.search.start;

import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.hermite.LinkAnalysis;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.Prior;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.internal.term.ScaledLink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/** Finds the scales and shifts a, b, s, c of y = a·g(s·z + c) + b for a link g that the user gave. */
public final class GivenLink {
    /** The grid over z has this many points on [−6, 6]. */
    private static final int POINTS = 601;

    private final LinkAnalysis analysis;
    private final double[] grid = new double[POINTS];
    /** Values of g(z) for a standard normal z, sorted. */
    private final double[] drawn;

    /** y ≈ amplitude · g(z) + level for a standard normal z. */
    record Match(double amplitude, double level, double mismatch) {}

    public GivenLink(Expression link) {
        analysis = LinkAnalysis.of(link);
        Arrays.setAll(grid, k -> 12.0 * k / (POINTS - 1) - 6);
        // Each point is drawn in proportion to its density.
        double[] normal = Arrays.stream(grid)
                .flatMap(z -> DoubleStream.generate(() -> z).limit(Math.round(POINTS / 10.0 * Math.exp(-z * z / 2))))
                .toArray();
        drawn = Statistics.sorted(curve(1, 1, 0).values(normal));
    }

    LinkAnalysis analysis() {
        return analysis;
    }

    private ScaledLink curve(double amplitude, double scale, double shift) {
        return new ScaledLink(analysis.link(), amplitude, scale, shift);
    }

    /** The maps, one for each plausible sign, that give g(z) about the distribution of these sorted labels. */
    List<Match> matches(double[] sorted) {
        List<Match> both = List.of(match(sorted, 1), match(sorted, analysis.isOdd() ? 1 : -1));
        double least = Math.min(both.get(0).mismatch(), both.get(1).mismatch());
        return both.stream()
                .distinct()
                .filter(match -> match.mismatch() <= Threshold.FINALIST.get() * least)
                .toList();
    }

    /** Matches the medians, and the distance between the quantiles that lie one deviation out in a normal variable. */
    private Match match(double[] sorted, int sign) {
        double ownRange = Statistics.quantile(drawn, 0.84) - Statistics.quantile(drawn, 0.16);
        double range = Statistics.quantile(sorted, 0.84) - Statistics.quantile(sorted, 0.16);
        double amplitude = sign * (ownRange > 0 && range > 0 ? range / ownRange : 1 / analysis.standardDeviation());
        double level = Statistics.quantile(sorted, 0.5) - amplitude * Statistics.quantile(drawn, 0.5);
        double mismatch = 0;
        for (int i = 0; i < sorted.length; i++) {
            double own = Statistics.quantile(drawn, 0.5 + sign * ((i + 0.5) / sorted.length - 0.5));
            mismatch += Math.min(Math.abs(sorted[i] - level - amplitude * own), range);
        }
        return new Match(amplitude, level, mismatch);
    }

    /** The matched link along a unit direction, with each sign that gives another model. */
    List<Predictor> along(double[] direction, Match match) {
        List<Predictor> models = new ArrayList<>();
        for (int sign = analysis.isEven() ? 1 : -1; sign <= 1; sign += 2) {
            IndexTerm term = new IndexTerm(
                    Dense.range(direction.length), Dense.scaled(direction, sign), curve(match.amplitude(), 1, 0));
            models.add(new Predictor(match.level(), List.of(term)));
        }
        return models;
    }

    LinkChannel channel(double[] labels, Match match) {
        double[] shape = curve(1, 1, 0).values(grid);
        Arrays.setAll(shape, k -> (shape[k] - analysis.mean()) / analysis.standardDeviation());
        double deviation = match.amplitude() * analysis.standardDeviation();
        double mean = match.level() + match.amplitude() * analysis.mean();
        return new LinkChannel(
                grid, shape, labels, mean, deviation, Threshold.PROPAGATION_NOISE.get() * Math.abs(deviation));
    }

    /** The model that a channel has learned, for the index weights·x + shift. */
    Predictor model(LinkChannel channel, double[] weights, double shift) {
        double amplitude = channel.deviation() / analysis.standardDeviation();
        IndexTerm term = new IndexTerm(Dense.range(weights.length), weights, curve(amplitude, 1, shift));
        return new Predictor(channel.mean() - amplitude * analysis.mean(), List.of(term));
    }

    /** Replaces a fit's one term by the nearest a·g(s·z + c) + b, from a grid of s from ¼ to 8 and c to ±3 or more. */
    Fit imposed(Sample sample, Fit fit) {
        IndexTerm term = fit.term(0);
        double[] z = Arrays.stream(sample.first(POINTS).index(term))
                .limit(POINTS / 2)
                .toArray();
        double[] target = term.curve().values(z);
        double unit = 1 / Math.max(Statistics.deviation(z), 1e-12);
        ScaledLink best = curve(1, unit, 0);
        double bestScore = -1;
        for (int step = -8; step <= 12; step++) {
            double scale = Math.pow(2, step / 4.0);
            for (int shift = -12; shift <= 12; shift++) {
                for (int sign = analysis.isEven() ? 1 : -1; sign <= 1; sign += 2) {
                    ScaledLink trial = curve(1, sign * scale * unit, shift * Math.max(1, scale / 2) / 4);
                    // Among equals, as for a periodic or homogeneous link, the plainest scale and shift win.
                    double plainness = -1e-7 * (Math.abs(step) + Math.abs(shift));
                    double score = Math.abs(Statistics.correlation(trial.values(z), target)) + plainness;
                    best = score > bestScore ? trial : best;
                    bestScore = score > bestScore ? score : bestScore;
                }
            }
        }
        double[] shape = best.values(z);
        double variance = Statistics.covariance(shape, shape);
        double amplitude = variance > 0 ? Statistics.covariance(shape, target) / variance : 0;
        double[] weights = Dense.scaled(term.weights(), Math.signum(best.scale()));
        IndexTerm imposed =
                new IndexTerm(term.support(), weights, curve(amplitude, Math.abs(best.scale()), best.shift()));
        double level = fit.model().intercept() + Statistics.mean(target) - amplitude * Statistics.mean(shape);
        return Fit.start(new Predictor(level, List.of(imposed)), Prior.WEAK, fit.loss());
    }
}
