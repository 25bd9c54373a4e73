package io.github.indexfit.internal.ensemble;

import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.search.joint.KernelRidge;
import io.github.indexfit.internal.search.joint.Metric;
import io.github.indexfit.internal.solve.Evaluation;
import io.github.indexfit.internal.term.Predictor;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * A kernel on the indices along which a wide network changes. It starts from half of that network, so that it has the
 * network's sharp features in part, and adds local detail of its own.
 */
final class KernelCandidate {
    /** The most centres. Solving for them takes a few tenths of a second. */
    private static final int MOST_CENTRES = 2000;

    /** The rows on which settings are compared. */
    private static final int TRIAL_ROWS = 600;

    private static final double NETWORK_SHARE = 0.5;

    /** The metric is this power of the network's mean outer product of slopes. The root would trust the network too much. */
    private static final double METRIC_POWER = 0.3;

    /** The indices' total deviation. */
    private static final double RADIUS = 1;

    /** Each is repeated, up to three times, while it lowers the loss. */
    private static final List<UnaryOperator<Settings>> MOVES = List.of(
            s -> new Settings(s.diagonal(), s.learned(), s.smoothing(), s.ridge() * 5),
            s -> new Settings(s.diagonal(), s.learned(), s.smoothing(), s.ridge() / 5),
            s -> new Settings(!s.diagonal(), s.learned(), s.smoothing(), s.ridge()),
            s -> new Settings(s.diagonal(), !s.learned(), s.smoothing(), s.ridge()),
            s -> new Settings(s.diagonal(), s.learned(), 0.5, s.smoothing() < 0.5 ? s.ridge() / 5 : s.ridge()));

    private final Loss loss;
    private final Inputs inputs;
    private final List<Problem.Split> splits;
    private final Candidate network;

    /** With {@code learned}, the columns pass through the network's own transforms, and not the first ones. */
    private record Settings(boolean diagonal, boolean learned, double smoothing, double ridge) {}

    private KernelCandidate(Loss loss, Inputs inputs, List<Problem.Split> splits, Candidate network) {
        this.loss = loss;
        this.inputs = inputs;
        this.splits = splits;
        this.network = network;
    }

    static Candidate of(Loss loss, Inputs inputs, List<Problem.Split> splits, Candidate network) {
        KernelCandidate kernel = new KernelCandidate(loss, inputs, splits, network);
        Settings settings = kernel.tuned();
        return new Candidate(
                "kernel",
                kernel.onSplits(settings),
                rows -> kernel.fit(rows.atMost(MOST_CENTRES), network.refit().apply(rows), settings));
    }

    private Settings tuned() {
        Settings best = new Settings(true, false, 0.01, 0.2);
        double least = trial(best);
        Set<Settings> seen = new HashSet<>(List.of(best));
        for (UnaryOperator<Settings> move : MOVES) {
            for (int repeat = 0; repeat < 3 && seen.add(move.apply(best)); repeat++) {
                double total = trial(move.apply(best));
                if (total < least) {
                    least = total;
                    best = move.apply(best);
                }
            }
        }
        return best;
    }

    /** The loss on the first split. */
    private double trial(Settings settings) {
        Problem.Split split = splits.get(0);
        return Evaluation.of(
                        split.scoring().atMost(TRIAL_ROWS),
                        fit(
                                split.fitting().atMost(TRIAL_ROWS),
                                network.validated().get(0),
                                settings),
                        loss)
                .total();
    }

    private List<Predictor> onSplits(Settings settings) {
        return splits.get(0)
                .fitting()
                .workers()
                .map(
                        splits.size(),
                        s -> fit(
                                splits.get(s).fitting().atMost(MOST_CENTRES),
                                network.validated().get(s),
                                settings));
    }

    private Predictor fit(Sample rows, Predictor guide, Settings settings) {
        Predictor layers = guide.summands().stream()
                .filter(summand -> summand.mostIndices() > 1)
                .findFirst()
                .orElseThrow();
        Predictor reader = settings.learned() ? layers : layers.withTransforms(inputs.transforms());
        Predictor start = guide.times(NETWORK_SHARE);
        Sample read = rows.beyond(start).through(reader);
        Metric metric = Metric.of(layers, rows.atMost(TRIAL_ROWS), inputs.features(), settings.diagonal(), METRIC_POWER)
                .scaled(read, RADIUS);
        return new KernelRidge(read, metric, settings.smoothing(), rows.predictor(guide), loss)
                .solve(settings.ridge())
                .withTransforms(reader.transforms())
                .withMembers(List.of(start));
    }
}
