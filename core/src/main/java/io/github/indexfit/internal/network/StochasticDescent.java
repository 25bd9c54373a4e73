package io.github.indexfit.internal.network;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.sample.Whitening;
import io.github.indexfit.internal.search.Baselines;
import io.github.indexfit.internal.solve.Fit;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Momentum steps on small batches of whitened rows, for what a base without neurons leaves over. */
final class StochasticDescent {
    private static final int BATCH_ROWS = 200;
    private static final double MOMENTUM = 0.9;
    /** The number of steps times their length, which small weights need to grow. */
    private static final double DURATION = 15;

    /** One batch with this many times the base's loss on all rows means that the steps are too long. */
    private static final double DIVERGED = 2;

    private static final int MOST_ATTEMPTS = 4;

    private final Fit base;
    private final int[] features;
    private final Whitening whitening;
    private final WideNetwork wide;
    private final int steps;
    private double caution;

    StochasticDescent(Trainer trainer, Fit base, int neurons) {
        this.base = base;
        features = trainer.problem().indexFeatures();
        whitening = Whitening.of(trainer.sample().beyond(base.model()).columns(features));
        wide = WideNetwork.of(trainer.activation(), whitening.sample().width(), neurons);
        // A batch's own curvature exceeds the sample's by about its trace over its rows, and momentum multiplies it.
        caution = wide.stiffness() + wide.weights() / (2 * BATCH_ROWS * (1 - MOMENTUM));
        steps = (int) (DURATION * caution);
    }

    /** The wide network, grown from small random weights by steps that are as long as stays stable; null if none do. */
    @Nullable
    UnitSet grown(long seed) {
        UnitSet start = new UnitSet(wide, wide.start(new SplittableRandom(seed)));
        for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++, caution *= 3) {
            UnitSet grown = descend(start, steps, false);
            if (grown != null) {
                return grown;
            }
        }
        return null;
    }

    /** After steps that shrink to nothing, which averages the batches' noise out. They are this share of the growth's. */
    UnitSet settled(UnitSet start, double share) {
        UnitSet settled = descend(start, (int) (share * steps), true);
        return settled == null ? start : settled;
    }

    /** The base plus these units, on the sample's own features. */
    Fit fit(UnitSet units) {
        return units.network()
                .added(base, units.theta(), row -> Baselines.flat(features).withWeights(whitening.restore(row)));
    }

    private @Nullable UnitSet descend(UnitSet start, int count, boolean fading) {
        List<Block> blocks = whitening.sample().blocks();
        double[] theta = start.theta().clone();
        double[] velocity = new double[theta.length];
        int next = 0;
        for (int step = 0; step < count; step++) {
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
            double share = fading ? 1 - (double) step / count : 1;
            advance(theta, velocity, sums, share / (caution * start.network().curvature(sums, rows)));
        }
        return new UnitSet(start.network(), theta);
    }

    private static void advance(double[] theta, double[] velocity, double[] descent, double rate) {
        for (int k = 0; k < theta.length; k++) {
            velocity[k] = MOMENTUM * velocity[k] + rate * descent[k];
            theta[k] += velocity[k];
        }
    }
}
