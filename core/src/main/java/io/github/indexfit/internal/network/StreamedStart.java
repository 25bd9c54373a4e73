package io.github.indexfit.internal.network;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.optimize.Fit;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.sample.Whitening;
import io.github.indexfit.internal.search.Baselines;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.search.Scale;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Where rows are plentiful, trains a wide network by stochastic momentum steps on whitened features, and merges its
 * twins. That costs less than a few Gauss-Newton steps, and finds neurons that use every feature a little.
 */
final class StreamedStart {
    private static final int NEURONS = 15;
    private static final int LEAST_ROWS = 4000;
    private static final int ROWS_PER_FEATURE = 25;

    /** With fewer features than this, Gauss-Newton steps are cheap enough to find the neurons themselves. */
    private static final int LEAST_FEATURES = 20;

    /** The most parameters that are handed on to the solver. */
    private static final int MOST_PARAMETERS = 1600;

    private static final int BATCH_ROWS = 200;
    private static final double MOMENTUM = 0.9;
    /** The number of steps times their length, which small weights need to grow and settle. */
    private static final double DURATION = 15;

    /** One batch with this many times the base's loss on all rows means that the steps are too long. */
    private static final double DIVERGED = 2;

    private static final int MOST_ATTEMPTS = 4;

    /** A neuron is merged away if its twin leaves this share of its variance, */
    private static final double TWIN_LOSS = 0.05;

    /** or if that costs less χ² than this for each of its weights. */
    private static final double SPARE = 3;

    /** The share by which cutting weights may raise the loss. */
    private static final double HARMLESS = 0.1;

    /** The mean χ² at which weights survive pruning. */
    private static final double CLEAR_WORTH = 30;

    private final Trainer trainer;
    private final Fit base;
    private final Whitening whitening;
    private final WideNetwork wide;

    private StreamedStart(Trainer trainer, Fit base) {
        this.trainer = trainer;
        this.base = base;
        int[] features = trainer.problem().indexFeatures();
        whitening = Whitening.of(trainer.sample().beyond(base.model()).columns(features));
        wide = WideNetwork.of(trainer.activation(), whitening.sample().width(), NEURONS);
    }

    /**
     * Two networks that are still to be solved.
     *
     * @param cut the dense one without its small weights
     * @param won the share of the base's loss by which the dense one beats a line on held-out rows
     * @param rowsNeeded the rows on which the cut one's weights would stand out
     * @param needsAllWeights whether it suffers from losing a third of them, or all that a search for a mask cannot hold
     */
    record Result(Fit dense, Fit cut, double won, long rowsNeeded, boolean needsAllWeights) {}

    /** Trains without the held-out fold. Null if rows or features are too few, or if no neuron is left. */
    static @Nullable Result of(Trainer whole, Fit base, Fit line) {
        Problem problem = whole.problem();
        int width = problem.indexFeatures().length;
        if (width < LEAST_FEATURES || problem.train().size() < Math.max(LEAST_ROWS, (long) ROWS_PER_FEATURE * width)) {
            return null;
        }
        StreamedStart start = new StreamedStart(whole.withSample(problem.train()), base);
        Fit dense = start.run();
        return Network.neurons(dense) > 0 ? start.result(dense, line) : null;
    }

    private double loss(Fit fit) {
        return Scale.total(trainer.problem().held(), fit, base);
    }

    /** Cuts a third of the weights at a time, for as long as that costs little of the loss and of the lead. */
    private Result result(Fit dense, Fit line) {
        int[] features = trainer.problem().indexFeatures();
        double denseLoss = loss(dense);
        double lead = Math.max(0, loss(line) - denseLoss);
        Fit cut = Network.largest(dense, trainer.room(), features);
        boolean needsAll = loss(cut) > 2 * denseLoss
                || loss(Network.largest(dense, dense.weightCount() * 2 / 3, features)) > (1 + HARMLESS) * denseLoss;
        for (int most = Math.min(trainer.room(), dense.weightCount()) * 2 / 3; most > 1; most = most * 2 / 3) {
            Fit smaller = Network.largest(dense, most, features);
            if (loss(smaller) > denseLoss + HARMLESS * Math.min(denseLoss, lead)) {
                break;
            }
            cut = smaller;
        }
        long rowsNeeded = (long) Math.min(Integer.MAX_VALUE, CLEAR_WORTH * cut.weightCount() * denseLoss / lead);
        return new Result(dense, cut, lead / loss(base), rowsNeeded, needsAll);
    }

    private Fit run() {
        // A batch's own curvature exceeds the sample's by about its trace over its rows, and momentum multiplies it.
        double caution = 1.5 + wide.units() / 4.0 + wide.weights() / (2 * BATCH_ROWS * (1 - MOMENTUM));
        int steps = (int) (DURATION * caution);
        double[] start =
                wide.start(new SplittableRandom(trainer.problem().options().seed()));
        for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++, caution *= 3) {
            double[] theta = descend(new WideNetwork.Point(wide, start), caution, steps, false);
            if (theta != null) {
                return merged(settled(new WideNetwork.Point(wide, theta), caution, steps * 2 / 3));
            }
        }
        return base;
    }

    /** Settles the network as it is and with its twins fused, and keeps the smaller unless it is clearly worse. */
    private Fit settled(WideNetwork.Point grown, double caution, int steps) {
        List<WideNetwork.Point> points = List.of(grown, grown.fused());
        int[] features = trainer.problem().indexFeatures();
        List<Fit> fits = trainer.problem().workers().map(points.size(), p -> {
            double[] theta = descend(points.get(p), caution, steps, true);
            return points.get(p)
                    .network()
                    .added(
                            base,
                            theta == null ? points.get(p).theta() : theta,
                            row -> Baselines.flat(features).withWeights(whitening.restore(row)));
        });
        double chance = SPARE * wide.width() / trainer.sample().size();
        return fits.get(loss(fits.get(1)) <= (1 + chance) * loss(fits.get(0)) ? 1 : 0);
    }

    /** Null if the steps diverge. If {@code fading}, they shrink to nothing, which averages the batches' noise out. */
    private double @Nullable [] descend(WideNetwork.Point start, double caution, int steps, boolean fading) {
        List<Block> blocks = whitening.sample().blocks();
        double[] theta = start.theta().clone();
        double[] velocity = new double[theta.length];
        int next = 0;
        for (int step = 0; step < steps; step++) {
            WideGradient gradient = start.network().gradient(base.loss(), theta);
            double[] sums = gradient.start();
            int rows = 0;
            for (; rows < BATCH_ROWS; next = (next + 1) % blocks.size()) {
                gradient.add(sums, blocks.get(next));
                rows += blocks.get(next).rows();
            }
            if (!(sums[theta.length] <= DIVERGED * base.total())) {
                return null;
            }
            double share = fading ? 1 - (double) step / steps : 1;
            advance(theta, velocity, sums, share / (caution * Math.max(sums[theta.length + 2], 0.05 * rows)));
        }
        return theta;
    }

    private static void advance(double[] theta, double[] velocity, double[] descent, double rate) {
        for (int k = 0; k < theta.length; k++) {
            velocity[k] = MOMENTUM * velocity[k] + rate * descent[k];
            theta[k] += velocity[k];
        }
    }

    private Fit merged(Fit trained) {
        Sample sample = trainer.sample();
        Sample some = sample.first(LEAST_ROWS);
        double dispersion = trained.loss().dispersion(Scale.total(some, trained, trained), some.size());
        double spare = SPARE * wide.width() * dispersion / sample.size();
        Fit fit = Merger.without(
                trainer.activation(),
                sample,
                trainer.tidy(trained),
                plan -> plan.left() <= Math.max(spare, TWIN_LOSS * plan.variance()));
        int wanted = trainer.problem().options().terms();
        while (Network.neurons(fit) > (wanted > 0 ? wanted : MOST_PARAMETERS / (wide.width() + 1))) {
            Merger merger = new Merger(trainer.activation(), sample, fit);
            fit = merger.apply(merger.plans().get(0));
        }
        return Reversal.oriented(trainer.activation(), fit);
    }
}
