package io.github.indexfit.internal.search.start;

import io.github.indexfit.internal.hermite.LinkAnalysis;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.moment.ChowPca;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.sample.Whitening;
import io.github.indexfit.internal.search.Baselines;
import io.github.indexfit.internal.search.Stage;
import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.internal.term.Predictor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a model leaves unexplained, on whitened features, with the starts so far: the material of every generator. */
public final class Residuals {
    final Sample centred;

    /** Whether the whitening mixes the features, and does not only scale them. */
    final boolean rotated;

    final Whitening whitening;
    final Sample white;
    final double[] values;
    final double[] ranks;
    final double[] clipped;
    /** The robust deviation of the values. */
    final double spread;

    final @Nullable GivenLink link;
    /** The ways in which the given link could give the labels' distribution. */
    final List<GivenLink.Match> matches;

    final List<Start> offered = new ArrayList<>();
    final Stage stage;
    final long seed;
    /** The operations that one generator, or the race of its starts, may cost. */
    double budget = Threshold.ROUTINE_BUDGET.get();

    private @Nullable ExpectationPropagation propagation;

    /** The sample holds the model as its offsets, and only the features that the new index may use. */
    Residuals(Sample centred, Loss loss, @Nullable GivenLink link, Stage stage, long seed) {
        this.centred = centred;
        this.link = link;
        this.stage = stage;
        this.seed = seed;
        rotated = rotates(centred);
        whitening = rotated ? Whitening.of(centred) : Whitening.diagonal(centred);
        white = whitening.sample();
        boolean additive = loss.likelihood().additive();
        values = Baselines.residuals(
                additive ? white : white.beyond(Baselines.constant(white, loss).model()), loss);
        ranks = Statistics.ranks(values);
        double[] sorted = Statistics.sorted(values);
        matches = link != null && additive ? link.matches(sorted) : List.of();
        spread = Math.max(Statistics.robustSpread(sorted), 1e-12);
        double median = Statistics.quantile(sorted, 0.5);
        double reach = Threshold.CLIP.get() * spread;
        clipped = Arrays.stream(values)
                .map(y -> Math.max(median - reach, Math.min(median + reach, y)))
                .toArray();
    }

    /** Whether whitening is worth its matrix: a small one always is, and a larger one for dense, correlated features. */
    private static boolean rotates(Sample centred) {
        int order = Threshold.LARGEST_ORDER.count();
        return centred.width() <= order
                || (centred.width() <= 4 * order && !centred.isSparse() && Whitening.isNeeded(centred));
    }

    /** The whitened rows with these labels, less their mean. */
    Sample labelled(double[] labels) {
        return white.relabelled(Statistics.centred(labels));
    }

    /** What each label says about its index, under each match of the given link. */
    List<LinkChannel> channels() {
        return matches.stream()
                .map(match -> Objects.requireNonNull(link).channel(values, match))
                .toList();
    }

    /** The given link along a start: its own model, or else one for each match and sign. */
    List<Predictor> models(Start start) {
        return start.model() != null
                ? List.of(start.model())
                : matches.stream()
                        .flatMap(match -> Objects.requireNonNull(link).along(start.direction(), match).stream())
                        .toList();
    }

    /** Made on first use, since it may factor a matrix. */
    ExpectationPropagation propagation() {
        if (propagation == null) {
            propagation = new ExpectationPropagation(this);
        }
        return propagation;
    }

    /** Whether tensor PCA of this degree is within the budget and the heap. */
    boolean affords(int degree) {
        boolean possible = degree <= LinkAnalysis.HIGHEST_EXPONENT && ChowPca.fits(white.width(), degree);
        return possible && ChowPca.cost(white.size(), white.width(), degree) <= budget;
    }

    /** At most {@code count} distinct starts, best first by the variance of the residuals between bins of the index. */
    List<Start> shortlist(List<Start> starts, int count) {
        double[] scores = new double[starts.size()];
        white.workers()
                .forEach(
                        scores.length,
                        s -> scores[s] =
                                binnedVariance(white.project(starts.get(s).direction())));
        List<Start> kept = new ArrayList<>();
        for (int s : Dense.largest(scores, scores.length)) {
            if (kept.size() < count && kept.stream().noneMatch(starts.get(s)::repeats)) {
                kept.add(starts.get(s));
            }
        }
        return kept;
    }

    /** Bins are a third of a deviation wide, and the outer ones take the tails. */
    double binnedVariance(double[] z) {
        int bins = Threshold.BINS.count();
        double[] sums = new double[bins];
        int[] counts = new int[bins];
        for (int i = 0; i < z.length; i++) {
            int bin = Math.max(0, Math.min(bins - 1, (int) (3 * z[i] + bins / 2.0)));
            sums[bin] += clipped[i];
            counts[bin]++;
        }
        return IntStream.range(0, bins)
                .mapToDouble(b -> sums[b] * sums[b] / Math.max(1, counts[b]))
                .sum();
    }
}
