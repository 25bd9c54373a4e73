package io.github.indexfit.internal.paper;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.linalg.Dense;
import java.util.Locale;

/** Heavy-ball training with a rule for stopping, a guard on the step size, and a search over reversed neurons. */
public final class HeavyBallTrainer {
    private static final int WINDOW = 20;
    private static final int MOST_STEPS = 6_000;
    private static final int MOST_ROUGH_STEPS = 600;
    private static final double GAIN = 1e-6;
    private static final double ROUGH_GAIN = 5e-3;
    private static final double BLOW_UP = 10;
    private static final int MOST_SWEEPS = 3;
    private static final double WORTHWHILE = 0.99;
    private static final int FRESH_ROWS_PER_WEIGHT = 10;
    private static final int FEWEST_FRESH_STEPS = 10;
    private static final int MOST_FRESH_STEPS = 200;

    private final Rows rows;
    private final double momentum;
    private final boolean freshSubsets;
    private final long seed;
    /** A loss below this is rounding error. */
    private final double exact;

    /** A network with its mean squared error, and whether training ended because that had stopped falling. */
    public record Trained(PlainNetwork network, double loss, boolean settled) {}

    /** With fresh subsets, one training uses each row once. */
    public HeavyBallTrainer(Rows rows, double momentum, boolean freshSubsets, long seed) {
        this.rows = rows;
        this.momentum = momentum;
        this.freshSubsets = freshSubsets;
        this.seed = seed;
        this.exact = 1e-22 * LabelMoments.of(rows).meanSquare();
    }

    /** Trains until the loss stops falling. */
    public Trained fully(PlainNetwork start) {
        return freshSubsets ? onFreshSubsets(start) : onAllRows(start, GAIN, MOST_STEPS);
    }

    /** Trains far enough to rank weights, or to compare two networks. */
    public Trained roughly(PlainNetwork start) {
        return freshSubsets ? onFreshSubsets(start) : onAllRows(start, ROUGH_GAIN, MOST_ROUGH_STEPS);
    }

    /**
     * Trains roughly, then tries to leave a local minimum. As relu(−t) = relu(t) − t, a neuron that points backwards is
     * wrong only by a linear term, which the others partly absorb, so descent seldom turns it round.
     */
    public Trained withReversals(PlainNetwork start) {
        Trained best = roughly(start);
        for (int sweep = 0; sweep < MOST_SWEEPS; sweep++) {
            double before = best.loss();
            for (int j = -1; j < start.neurons() && !isExact(best); j++) {
                // The first trial takes every sign anew from the data, so it can reverse several neurons at once.
                Trained trial = roughly(
                        j < 0
                                ? MomentStarts.withSignsAndLengths(rows, best.network())
                                : best.network().withReversed(j));
                best = trial.loss() < WORTHWHILE * best.loss() ? trial : best;
            }
            if (best.loss() >= before) {
                break;
            }
        }
        return best;
    }

    /** Whether nothing is left to fit, to the accuracy of a rough training. */
    boolean isExact(Trained trained) {
        return trained.loss() <= 1e12 * exact;
    }

    /**
     * Returns the best network seen. After divergence, or a window of steps without gain, it restarts from that network
     * with half the step size, since too long a step oscillates around a kink of the loss. Two such windows in a row
     * end the run.
     */
    private Trained onAllRows(PlainNetwork start, double gain, int mostSteps) {
        double stepSize = HeavyBall.stepSize(start.neurons());
        HeavyBall ball = new HeavyBall(start, stepSize, momentum);
        PlainNetwork best = start;
        double least = Double.POSITIVE_INFINITY;
        double windowStart = least;
        int stalls = 0;
        for (int step = 1; step <= mostSteps && stalls < 2 && least > exact; step++) {
            PlainNetwork visited = ball.current();
            double loss = ball.step(rows);
            if (loss < least) {
                best = visited;
                least = loss;
            }
            boolean restart = !(loss <= BLOW_UP * least);
            if (restart) {
                windowStart = Double.POSITIVE_INFINITY;
            } else if (step % WINDOW == 0) {
                restart = least > (1 - gain) * windowStart;
                stalls = restart ? stalls + 1 : 0;
                windowStart = least;
            }
            if (restart) {
                stepSize /= 2;
                ball = new HeavyBall(best, stepSize, momentum);
            }
        }
        return new Trained(best, least, stalls >= 2 || least <= exact);
    }

    private Trained onFreshSubsets(PlainNetwork start) {
        long perStep = (long) FRESH_ROWS_PER_WEIGHT * start.size();
        if (rows.count() < FEWEST_FRESH_STEPS * perStep) {
            throw new InvalidInputException(String.format(
                    Locale.ROOT,
                    "Fresh batches need at least %,d rows for %,d weights, but there are %,d. Train on all rows.",
                    FEWEST_FRESH_STEPS * perStep,
                    start.size(),
                    rows.count()));
        }
        int steps = (int) Math.min(MOST_FRESH_STEPS, rows.count() / perStep);
        double stepSize = HeavyBall.stepSize(start.neurons());
        HeavyBall ball = new HeavyBall(start, stepSize, momentum);
        RowSubset all = RowSubset.all(rows, seed);
        for (int step = 0; step < steps; step++) {
            ball.step(all.part(step, steps).rows());
        }
        NetworkGradient end = NetworkGradient.at(ball.current(), rows);
        double initial = NetworkGradient.at(start, rows).loss();
        if (!(end.loss() <= BLOW_UP * initial + exact)) {
            return new Trained(start, initial, false);
        }
        // One more step on all rows would gain about η |gradient|²; the batches' own noise leaves a few percent.
        double gainLeft = 0;
        for (double[] gradient : end.gradient()) {
            gainLeft += stepSize * Dense.dot(gradient, gradient);
        }
        return new Trained(ball.current(), end.loss(), gainLeft <= 0.1 * end.loss() + 1e14 * exact);
    }
}
