package io.github.indexfit.internal.paper;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.linalg.Dense;
import java.util.Locale;
import java.util.function.IntFunction;

/** Heavy-ball training with a rule for stopping, a guard on the step size, and a search over reversed neurons. */
public final class HeavyBallTrainer {
    private static final int WINDOW = 20;
    private static final int MOST_STEPS = 6_000;
    private static final int MOST_ROUGH_STEPS = 600;
    private static final double GAIN = 1e-6;
    private static final double ROUGH_GAIN = 5e-3;
    private static final double BLOW_UP = 10;

    /** A run with a fixed step size is given up once its loss has grown by this factor. */
    private static final double DIVERGED = 1e12;

    private static final int MOST_SWEEPS = 3;
    private static final double WORTHWHILE = 0.99;
    private static final int FRESH_ROWS_PER_WEIGHT = 10;
    private static final int FEWEST_FRESH_STEPS = 10;
    private static final int MOST_FRESH_STEPS = 200;

    private final Rows rows;
    private final double momentum;
    private final Controls controls;
    /** A loss below this is rounding error. */
    private final double exact;

    /** Why a training ended: its loss had stopped falling, its steps ran out, or it blew up. */
    public enum Ending {
        SETTLED,
        MOVING,
        DIVERGED
    }

    /** A network with its mean squared error. */
    public record Trained(PlainNetwork network, double loss, Ending ending) {
        public boolean settled() {
            return ending == Ending.SETTLED;
        }
    }

    /** With fresh subsets, one training uses each row once. */
    public HeavyBallTrainer(Rows rows, double momentum, boolean freshSubsets, long seed) {
        this(rows, momentum, Controls.defaults(seed, freshSubsets));
    }

    HeavyBallTrainer(Rows rows, double momentum, Controls controls) {
        this.rows = rows;
        this.momentum = momentum;
        this.controls = controls;
        this.exact = 1e-22 * LabelMoments.of(rows).meanSquare();
    }

    /** Trains until the loss stops falling. */
    public Trained fully(PlainNetwork start) {
        return train("training", start, GAIN, MOST_STEPS);
    }

    /** Trains far enough to rank weights, or to compare two networks. A literal descent is never cut short. */
    public Trained roughly(String stage, PlainNetwork start) {
        return controls.isLiteral()
                ? train(stage, start, GAIN, MOST_STEPS)
                : train(stage, start, ROUGH_GAIN, MOST_ROUGH_STEPS);
    }

    private Trained train(String stage, PlainNetwork start, double gain, int mostSteps) {
        if (controls.fresh()) {
            int steps = controls.fixesSteps() ? controls.stepsOr(0) : freshSteps(start.size());
            return steadily(
                    stage,
                    start,
                    controls.batches(RowSubset.all(rows, controls.options().seed()), steps),
                    steps);
        }
        return controls.fixesSteps() || controls.fixesStepSize()
                ? steadily(stage, start, step -> rows, controls.stepsOr(mostSteps))
                : guarded(stage, start, gain, mostSteps);
    }

    /**
     * Trains roughly, then tries to leave a local minimum. As relu(−t) = relu(t) − t, a neuron that points backwards is
     * wrong only by a linear term, which the others partly absorb, so descent seldom turns it round.
     */
    public Trained withReversals(String stage, PlainNetwork start) {
        Trained best = roughly(stage, start);
        for (int sweep = 0; sweep < MOST_SWEEPS; sweep++) {
            double before = best.loss();
            for (int j = -1; j < start.neurons() && !isExact(best); j++) {
                // The first trial takes every sign anew from the data, so it can reverse several neurons at once.
                Trained trial = roughly(
                        j < 0 ? "signs taken anew" : "neuron " + (j + 1) + " reversed",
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
    private Trained guarded(String stage, PlainNetwork start, double gain, int mostSteps) {
        double stepSize = HeavyBall.stepSize(start.neurons());
        HeavyBall ball = new HeavyBall(start, stepSize, momentum);
        PlainNetwork best = start;
        double least = Double.POSITIVE_INFINITY;
        double windowStart = least;
        int stalls = 0;
        for (int step = 1; step <= mostSteps && stalls < 2 && least > exact; step++) {
            PlainNetwork visited = ball.current();
            double loss = ball.step(rows);
            controls.trace(stage, step - 1, () -> loss, () -> visited.dense(rows.width()));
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
        return new Trained(best, least, stalls >= 2 || least <= exact ? Ending.SETTLED : Ending.MOVING);
    }

    private int freshSteps(int weights) {
        long perStep = (long) FRESH_ROWS_PER_WEIGHT * weights;
        if (rows.count() < FEWEST_FRESH_STEPS * perStep) {
            throw new InvalidInputException(String.format(
                    Locale.ROOT,
                    "Fresh batches need at least %,d rows for %,d weights, but there are %,d. Train on all rows.",
                    FEWEST_FRESH_STEPS * perStep,
                    weights,
                    rows.count()));
        }
        return (int) Math.min(MOST_FRESH_STEPS, rows.count() / perStep);
    }

    /**
     * The printed loop: a constant step size, and the last network. On all rows it may end early, unless the steps were
     * given. A run that blows up gives its start back.
     */
    private Trained steadily(String stage, PlainNetwork start, IntFunction<Rows> batches, int steps) {
        HeavyBall ball = new HeavyBall(start, controls.stepSizeOr(HeavyBall.stepSize(start.neurons())), momentum);
        double initial = NetworkGradient.at(start, rows).loss();
        boolean mayEnd = !controls.fresh() && !controls.fixesSteps();
        double windowStart = Double.POSITIVE_INFINITY;
        int step = 0;
        for (boolean going = true; going && step < steps; step++) {
            PlainNetwork visited = ball.current();
            double loss = ball.step(batches.apply(step));
            controls.trace(
                    stage,
                    step,
                    () -> controls.fresh() ? NetworkGradient.at(visited, rows).loss() : loss,
                    () -> visited.dense(rows.width()));
            going = loss <= DIVERGED * (initial + exact);
            if (mayEnd && step % WINDOW == 0) {
                going &= loss > exact && Math.abs(loss - windowStart) > GAIN * loss;
                windowStart = loss;
            }
        }
        NetworkGradient end = NetworkGradient.at(ball.current(), rows);
        controls.trace(stage, step, end::loss, () -> ball.current().dense(rows.width()));
        if (!(end.loss() <= BLOW_UP * initial + exact)) {
            return new Trained(start, initial, Ending.DIVERGED);
        }
        // One more step of the usual size would gain about η |gradient|². Fresh batches' own noise leaves a few
        // percent.
        double gainLeft = 0;
        for (double[] gradient : end.gradient()) {
            gainLeft += HeavyBall.stepSize(start.neurons()) * Dense.dot(gradient, gradient);
        }
        boolean settled = gainLeft <= (controls.fresh() ? 0.1 : 1e-3) * end.loss() + 1e14 * exact;
        return new Trained(ball.current(), end.loss(), settled ? Ending.SETTLED : Ending.MOVING);
    }
}
