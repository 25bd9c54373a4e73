package io.github.indexfit.benchmarks;

import io.github.indexfit.internal.data.NumberArray;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.phase.MaskedFourier;
import io.github.indexfit.internal.phase.PhaseOperator;
import io.github.indexfit.internal.phase.SignalEstimate;
import io.github.indexfit.internal.propagation.Interleaved;
import io.github.indexfit.internal.spec.Progress;
import io.github.indexfit.io.internal.output.AtomicFile;
import io.github.indexfit.io.internal.output.NpyWriter;
import io.github.indexfit.lab.internal.simulate.PlantedSignal;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Prints a warm phase retrieval, with its factorisation, beside the textbook method in numpy and scipy. */
public final class PhaseRatios {
    private static final double TARGET = 3;
    private static final double WARM_UP_MILLIS = 3000;
    private static final int REPEATS = 7;

    private PhaseRatios() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        if (!Peer.SCIPY.isPresent()) {
            return;
        }
        for (int[] size : new int[][] {{614, 256, 2}, {1100, 500, 2}, {650, 500, 1}}) {
            PlantedSignal planted = PlantedSignal.of(size[0], size[1], size[2], 0);
            compare(
                    (size[2] == 1 ? "real " : "complex ") + size[0] + " x " + size[1],
                    planted.matrix(),
                    planted.magnitudes());
        }
        int[] shape = {4, 96, 128};
        SplittableRandom random = new SplittableRandom(0);
        double[] masks = random.doubles(4 * 96 * 128, 0, 2 * Math.PI)
                .flatMap(angle -> DoubleStream.of(Math.cos(angle), Math.sin(angle)))
                .toArray();
        double[] z = new MaskedFourier(masks, 96, 128, Workers.of(1)).times(Dense.gaussian(2 * 96 * 128, random));
        compare(
                "4 masks of 96 x 128",
                new NumberArray("masks", shape, 2, masks),
                new NumberArray("y", shape, 1, Interleaved.moduli(z, 2)));
    }

    private static void compare(String name, NumberArray operator, NumberArray magnitudes)
            throws IOException, InterruptedException {
        for (double spent = 0; spent < WARM_UP_MILLIS; ) {
            spent += millis(operator, magnitudes);
        }
        double ours = IntStream.range(0, REPEATS)
                .mapToDouble(k -> millis(operator, magnitudes))
                .min()
                .orElseThrow();
        Path first = saved(operator);
        Path second = saved(magnitudes);
        double numpy = Double.parseDouble(ChildProcess.python("phase_retrieval.py", first, second)[0]);
        RatioLine.atLeast(
                String.format(Locale.ROOT, "%s: numpy's %.0f ms over our %.0f", name, numpy, ours),
                numpy / ours,
                TARGET);
    }

    private static Path saved(NumberArray array) throws IOException {
        Path file = Files.createTempFile("indexfit-", ".npy");
        file.toFile().deleteOnExit();
        AtomicFile.write(file, out -> NpyWriter.write(array, out));
        return file;
    }

    /** The CPU time on one thread. */
    private static double millis(NumberArray operator, NumberArray magnitudes) {
        ThreadMXBean clock = ManagementFactory.getThreadMXBean();
        long start = clock.getCurrentThreadCpuTime();
        SignalEstimate found = new PhaseOperator(operator, operator.shape().length == 3, Workers.of(1))
                .recover(magnitudes, false, 0, Progress.SILENT)
                .get(0);
        if (!found.recovered()) {
            throw new IllegalStateException("the signal was not recovered, so its time means nothing");
        }
        return (double) (clock.getCurrentThreadCpuTime() - start) / 1e6;
    }
}
