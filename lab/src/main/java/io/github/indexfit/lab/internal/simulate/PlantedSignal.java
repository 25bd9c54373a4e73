package io.github.indexfit.lab.internal.simulate;

import io.github.indexfit.internal.data.NumberArray;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.phase.PhaseOperator;
import io.github.indexfit.internal.phase.SignalEstimate;
import io.github.indexfit.internal.propagation.DenseMap;
import io.github.indexfit.internal.propagation.Interleaved;
import io.github.indexfit.internal.spec.Progress;
import java.util.SplittableRandom;

/** A Gaussian signal with its noise-free magnitudes under a Gaussian matrix, real or complex. */
public record PlantedSignal(NumberArray matrix, double[] signal, NumberArray magnitudes) {
    /** One seed gives the same signal and the same first rows at any number of rows. */
    public static PlantedSignal of(int rows, int columns, int parts, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double[] signal = Dense.gaussian(columns * parts, random);
        double[] matrix = Dense.gaussian(rows * columns * parts, random);
        double[] z = new DenseMap(matrix, rows, columns, parts).times(signal);

        return new PlantedSignal(
                new NumberArray("the matrix", new int[] {rows, columns}, parts, matrix),
                signal,
                new NumberArray("the magnitudes", new int[] {rows}, 1, Interleaved.moduli(z, parts)));
    }

    /** What {@code indexfit phase} finds, on one thread. */
    public SignalEstimate retrieved() {
        return new PhaseOperator(matrix, false, Workers.of(1))
                .recover(magnitudes, false, 0, Progress.SILENT)
                .get(0);
    }

    /** The relative error after the best common phase. */
    public double error(double[] found) {
        double[] inner = new DenseMap(
                        Interleaved.conjugate(found, matrix.parts()), 1, matrix.shape()[1], matrix.parts())
                .times(signal);
        double truth = Dense.dot(signal, signal);
        return Math.sqrt(Math.max(0, Dense.dot(found, found) + truth - 2 * Dense.length(inner)) / truth);
    }
}
