package io.github.indexfit.benchmarks;

import io.github.indexfit.internal.data.BlockStore;
import io.github.indexfit.internal.data.LocalRows;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.solve.FreeParameters;
import io.github.indexfit.internal.solve.Layout;
import io.github.indexfit.internal.solve.NormalEquations;
import io.github.indexfit.lab.internal.simulate.SimulatedRows;
import io.github.indexfit.lab.internal.simulate.Simulation;
import java.util.Locale;

/** The pass that builds the normal equations, on one thread and on two. The two take turns. */
final class ThreadScaling {
    private static final int FEATURES = 128;
    private static final int WARM_UPS = 8;
    private static final int REPEATS = 11;

    private ThreadScaling() {}

    static void print(int rows) {
        Simulation simulation = PlantedArrays.singleIndex("tanh", FEATURES);
        BlockStore store = new SimulatedRows(simulation).first(rows);
        Layout layout = new Layout(simulation.truth(), FreeParameters.ALL);
        double[][] millis = new double[2][REPEATS];
        for (int k = -WARM_UPS; k < REPEATS; k++) {
            for (int threads = 1; threads <= 2; threads++) {
                long start = System.nanoTime();
                NormalEquations.of(new LocalRows(store, Workers.of(threads)), layout, Loss.squared());
                millis[threads - 1][Math.max(0, k)] = (System.nanoTime() - start) / 1e6;
            }
        }
        double one = Statistics.median(millis[0]);
        double two = Statistics.median(millis[1]);
        System.out.printf(
                Locale.ROOT,
                "normal equations, %d rows, %d parameters: %.1f ms on one thread, %.1f ms on two%n",
                rows,
                layout.size(),
                one,
                two);
        RatioLine.atLeast("speed of two threads, over that of one", one / two, 1.7);
    }
}
