package io.github.indexfit.lab.internal.experiment;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.BlockStore;
import io.github.indexfit.internal.data.LocalRows;
import io.github.indexfit.internal.data.RowHash;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.paper.HeavyBall;
import io.github.indexfit.internal.paper.HeavyBallTrainer;
import io.github.indexfit.internal.paper.PlainNetwork;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.lab.internal.simulate.Design;
import io.github.indexfit.lab.internal.simulate.Noise;
import io.github.indexfit.lab.internal.simulate.Scenario;
import io.github.indexfit.lab.internal.simulate.SimulatedRows;
import io.github.indexfit.lab.internal.simulate.Simulation;
import io.github.indexfit.lab.internal.simulate.StandardLink;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** A planted plain network with unit neurons, its rows, and starts at a known distance from it. Not thread-safe. */
final class NetworkTrial {
    /** The neurons of a teacher, unless an experiment says otherwise. */
    static final int NEURONS = 5;

    private static final StandardLink RELU = StandardLink.of("relu");
    private static final double BLOWN_UP = 1e3;

    private final SimulatedRows draws;
    private final PlainNetwork teacher;
    private final long seed;

    /** The noise is Gaussian, against the clean label's standard deviation. */
    NetworkTrial(int d, int neurons, int r, double noise, long seed) {
        this.seed = seed;
        draws = new SimulatedRows(
                new Scenario(ModelKind.NETWORK, RELU, Design.GAUSSIAN, d, neurons, r, false, Noise.GAUSSIAN, noise)
                        .plant(seed));
        List<IndexTerm> terms = draws.simulation().truth().terms();
        teacher = new PlainNetwork(
                terms.stream().map(IndexTerm::support).toArray(int[][]::new),
                terms.stream().map(IndexTerm::weights).toArray(double[][]::new));
    }

    /** The number of features for an experiment whose neurons have r inputs. A user's choice below r is refused. */
    static int features(Settings settings, int usual, int r) {
        if (settings.features() > 0 && settings.features() < r) {
            throw new InvalidInputException("Neurons have up to r = " + r + " inputs here, more than --features "
                    + settings.features() + ". Give at least " + r + " features.");
        }
        return settings.featuresOr(usual, r);
    }

    PlainNetwork teacher() {
        return teacher;
    }

    Simulation simulation() {
        return draws.simulation();
    }

    Rows rows(int count) {
        return draws.rows(count);
    }

    /** Rows that no training sees, labelled by the teacher with no noise. */
    Rows cleanRows(int count) {
        int d = simulation().scenario().features();
        double[] x = Dense.gaussian(count * d, new SplittableRandom(RowHash.of(seed, -2)));
        double[] y = new double[count];
        teacher.model().evaluate(x, count, d, y);
        return new LocalRows(BlockStore.inMemory(List.of(Block.of(0, count, d, x, y)), d), Workers.of(1));
    }

    /** The same stream on every call, independent of the teacher's. */
    SplittableRandom random() {
        return new SplittableRandom(RowHash.of(seed, -1));
    }

    HeavyBallTrainer trainer(int rows) {
        return new HeavyBallTrainer(rows(rows), HeavyBall.MOMENTUM, false, seed);
    }

    /** The teacher plus a Gaussian change on its mask, of that size relative to it. */
    PlainNetwork startAt(double distance) {
        double[][] change = PlainNetwork.random(teacher.inputs(), 1, random()).weights();
        return teacher.plus(distance * norm(teacher.weights()) / norm(change), change);
    }

    /** |W − W*| / |W*| on the teacher's mask, neuron by neuron. */
    double error(PlainNetwork network) {
        return norm(network.plus(-1, teacher.weights()).weights()) / norm(teacher.weights());
    }

    /** The error before each of the steps and after the last. Once the run has ended, the error stays. */
    double[] errors(HeavyBall ball, int rows, int steps, double goal) {
        Rows all = rows(rows);
        double[] errors = new double[steps + 1];
        errors[0] = error(ball.current());
        double loss = 1;
        for (int t = 1; t <= steps; t++) {
            // A loss this far below the goal's means that other weights fit the rows exactly, and nothing will move.
            if (errors[t - 1] > goal && errors[t - 1] < BLOWN_UP && loss > 1e-6 * goal * goal) {
                loss = ball.step(all);
                errors[t] = error(ball.current());
            } else {
                errors[t] = errors[t - 1];
            }
        }
        return errors;
    }

    HeavyBall ball(double distance, double momentum) {
        return new HeavyBall(startAt(distance), HeavyBall.stepSize(teacher.neurons()), momentum);
    }

    /** 1 if heavy ball gets from that distance to within the goal in that many steps, and else 0. */
    double recovers(double distance, int rows, int steps, double goal) {
        return errors(ball(distance, HeavyBall.MOMENTUM), rows, steps, goal)[steps] <= goal ? 1 : 0;
    }

    private static double norm(double[][] weights) {
        return Math.sqrt(
                Arrays.stream(weights).mapToDouble(w -> Dense.dot(w, w)).sum());
    }
}
