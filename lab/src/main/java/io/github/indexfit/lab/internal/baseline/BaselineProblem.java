package io.github.indexfit.lab.internal.baseline;

import io.github.indexfit.internal.data.BlockStore;
import io.github.indexfit.internal.data.LocalRows;
import io.github.indexfit.internal.data.RowHash;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.paper.LabelMoments;
import io.github.indexfit.internal.paper.PublishedSingleIndex;
import io.github.indexfit.lab.internal.simulate.SimulatedRows;
import io.github.indexfit.lab.internal.simulate.Simulation;
import io.github.indexfit.lab.internal.simulate.StandardLink;
import java.util.List;
import java.util.SplittableRandom;

/**
 * One single-index problem, as a method is given it.
 *
 * @param hint the planted direction. Online methods use it only to give their random start the right sign, as their
 *     analyses assume.
 */
public record BaselineProblem(BlockStore store, StandardLink link, double[] hint, long seed) {

    /** The first rows of a single-index simulation. */
    public static BaselineProblem of(SimulatedRows draws, int rows, long seed) {
        Simulation simulation = draws.simulation();
        return new BaselineProblem(draws.first(rows), simulation.scenario().link(), simulation.direction(), seed);
    }

    public Rows rows() {
        return new LocalRows(store, Workers.of(1));
    }

    /** The absolute cosine with the planted direction. */
    public double overlap(double[] w) {
        return Math.min(1, Math.abs(Dense.dot(Dense.unit(w), hint)));
    }

    /** A random stream that is independent of the one that planted the direction, even for the same seed. */
    SplittableRandom random() {
        return new SplittableRandom(RowHash.of(seed, -1));
    }

    /** Of several unit directions, the one of least squared loss on the rows. */
    double[] best(List<double[]> directions) {
        double[] best = directions.get(0);
        double least = Double.POSITIVE_INFINITY;
        for (double[] w : directions) {
            double loss = LabelMoments.loss(rows(), PublishedSingleIndex.model(link.expression(), w));
            if (loss < least) {
                least = loss;
                best = w;
            }
        }
        return best;
    }
}
