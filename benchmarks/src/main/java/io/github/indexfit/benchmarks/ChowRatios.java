package io.github.indexfit.benchmarks;

import io.github.indexfit.internal.data.BlockStore;
import io.github.indexfit.internal.data.LocalRows;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.moment.ChowTensor;
import io.github.indexfit.internal.moment.Tensors;
import io.github.indexfit.lab.internal.simulate.Noise;
import io.github.indexfit.lab.internal.simulate.Scenario;
import io.github.indexfit.lab.internal.simulate.SimulatedRows;
import io.github.indexfit.lab.internal.simulate.StandardLink;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Locale;
import java.util.SplittableRandom;

/** Prints one Lanczos product of the Chow tensor at degrees 3 and 4 beside numpy's: ChowRatios [ROWS]. */
public final class ChowRatios {
    private static final int FEATURES = 64;
    private static final int WARM_UPS = 60;
    private static final int REPEATS = 15;

    private ChowRatios() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        int rows = args.length > 0 ? Integer.parseInt(args[0]) : 65_536;
        BlockStore store = new SimulatedRows(Scenario.single(StandardLink.of("he4"), FEATURES, Noise.GAUSSIAN, 0.1)
                        .plant(0))
                .first(rows);
        for (int degree = 3; degree <= 4; degree++) {
            double one = millis(new LocalRows(store, Workers.of(1)), degree);
            double numpy = Double.parseDouble(ChildProcess.python("chow_product.py", rows, FEATURES, degree)[0]);
            System.out.println(String.format(
                    Locale.ROOT,
                    "degree %d, d = %d, %d rows: %.1f ms on one thread, %.2f times as fast as numpy on one (%.1f ms;"
                            + " target at least 2)",
                    degree,
                    FEATURES,
                    rows,
                    one,
                    numpy / one,
                    numpy));
        }
    }

    /** The median CPU time of M Mᵀ v at degree 3, or of M v at degree 4. */
    private static double millis(Rows rows, int degree) {
        ChowTensor chow = ChowTensor.of(rows, degree, 0);
        double[] v = Dense.gaussian(FEATURES, new SplittableRandom(0));
        double[] matrix = Dense.symmetrised(Dense.gaussian(FEATURES * FEATURES, new SplittableRandom(1)), FEATURES);
        ThreadMXBean clock = ManagementFactory.getThreadMXBean();
        double[] times = new double[REPEATS];
        for (int k = -WARM_UPS; k < REPEATS; k++) {
            long start = clock.getCurrentThreadCpuTime();
            Tensors.requireFinite(chow.contract(degree == 3 ? chow.contract(v, 1) : matrix, 2));
            times[Math.max(0, k)] = (double) (clock.getCurrentThreadCpuTime() - start) / 1e6;
        }
        return Statistics.median(times);
    }
}
