package io.github.indexfit.benchmarks;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.BlockStore;
import io.github.indexfit.internal.data.LocalRows;
import io.github.indexfit.internal.data.RowBuffer;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.SumPass;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.ensemble.Inputs;
import io.github.indexfit.internal.ensemble.NetworkSettings;
import io.github.indexfit.internal.ensemble.WideNetwork;
import io.github.indexfit.internal.feature.Features;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.linalg.Cholesky;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.sample.Sampler;
import io.github.indexfit.internal.sample.Units;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.term.RadialBasis;
import io.github.indexfit.kernels.Kernels;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * The hot loops of wide and automatic fits, on one thread and on all. The peak is the rate of the kernels' matrix product
 * within the cache, on as many threads. Only multiply-adds count as work, so roots, look-ups and copies lower a share.
 */
final class LoopRates {
    private static final double WARM_UP_SECONDS = 2;
    private static final int REPEATS = 7;
    private static final int TASKS = 8;
    private static final int CENTRES = 2000;
    private static final int INDICES = 32;

    private LoopRates() {}

    private record Loop(String name, double multiplyAdds, Consumer<Workers> work) {
        /** In GFLOP/s. */
        double rate(Workers workers) {
            long start = System.nanoTime();
            do {
                work.accept(workers);
            } while (System.nanoTime() - start < WARM_UP_SECONDS * 1e9);
            double[] nanos = new double[REPEATS];
            for (int k = 0; k < REPEATS; k++) {
                start = System.nanoTime();
                work.accept(workers);
                nanos[k] = System.nanoTime() - start;
            }
            return 2 * multiplyAdds / Statistics.median(nanos);
        }
    }

    static void print() {
        SplittableRandom random = new SplittableRandom(0);
        double[] points = Dense.gaussian(CENTRES * INDICES, random);
        RadialBasis basis = new RadialBasis(points, new double[CENTRES], 0.1);
        double[] matrix = basis.kernels(points, CENTRES);
        List<Loop> loops = List.of(
                peak(random),
                minibatches(),
                new Loop(
                        "kernel matrix, 2,000 centres",
                        (double) CENTRES * CENTRES * INDICES,
                        workers -> basis.kernels(points, CENTRES, workers)),
                new Loop(
                        "Cholesky, order 2,000",
                        Math.pow(CENTRES, 3) / 6,
                        workers -> new Cholesky(matrix, CENTRES, workers)),
                products("Jacobian products, 1,000 features", dense(1000, random), 1000),
                products("level codes, 3,000 levels", levels(3000, random), 1));
        List<Workers> teams = List.of(Workers.of(1), Workers.of(0));
        double[] peaks = teams.stream().mapToDouble(loops.get(0)::rate).toArray();
        System.out.printf(
                Locale.ROOT,
                "  %-36s %22s %22s%n",
                "GFLOP/s, and share of the peak",
                "1 thread",
                teams.get(1).threads() + " threads");
        for (int l = 0; l < loops.size(); l++) {
            System.out.printf(Locale.ROOT, "  %-36s", loops.get(l).name());
            for (int t = 0; t < peaks.length; t++) {
                double rate = l == 0 ? peaks[t] : loops.get(l).rate(teams.get(t));
                System.out.printf(Locale.ROOT, " %15.1f %5.1f%%", rate, 100 * rate / peaks[t]);
            }
            System.out.println();
        }
    }

    private static Loop peak(SplittableRandom random) {
        int order = 128;
        int rounds = 20;
        double[] a = Dense.gaussian(order * order, random);
        return new Loop(
                "the peak",
                TASKS * rounds * Math.pow(order, 3),
                workers -> workers.forEach(TASKS, task -> {
                    double[] c = new double[a.length];
                    for (int round = 0; round < rounds; round++) {
                        Kernels.get().crossProduct(a, 0, order, order, a, order, c);
                    }
                }));
    }

    /** Threads take a network each, as they take a candidate or a fold each in a fit. */
    private static Loop minibatches() {
        int width = 20;
        int steps = 500;
        Rows table = new LocalRows(PlantedArrays.singleIndex("abs", width).streamed(4000), Workers.of(1));
        Sample rows = Sampler.draw(table, table.count(), Sampler.Size.USUAL, 0, Workers.of(1));
        Inputs inputs = Inputs.of(
                new Problem(rows, Dense.range(width), new int[0], Loss.squared(), FitOptions.defaults()),
                Units.identity(width));
        double perStep = 3.0 * WideNetwork.BATCH * WideNetwork.weights(width);
        return new Loop(
                "minibatch steps, 20 features",
                TASKS * steps * perStep,
                workers -> workers.forEach(
                        TASKS,
                        task -> new WideNetwork(inputs, rows, Loss.squared(), NetworkSettings.FREE, steps, task)
                                .trainTo(steps)));
    }

    /** Xᵀ (X v), the part of a product with the Jacobian that grows with the table. */
    private static Loop products(String name, BlockStore store, int valuesPerRow) {
        double[] vector = Dense.filled(store.width(), 1);
        return new Loop(
                name,
                2.0 * (double) store.rowCount() * valuesPerRow,
                workers -> new LocalRows(store, workers).run(new Product(vector)));
    }

    private record Product(double[] vector) implements SumPass {
        @Override
        public double[] start() {
            return new double[vector.length];
        }

        @Override
        public void add(double[] sums, Block block) {
            double[][] z = new double[1][block.rows()];
            Features.of(block).project(Dense.range(vector.length), vector, 0, block.rows(), z[0]);
            Features.of(block).addGradient(0, block.rows(), z, sums, 0);
        }
    }

    private static BlockStore dense(int width, SplittableRandom random) {
        int rows = Block.capacity(width);
        return BlockStore.inMemory(
                IntStream.range(0, 80)
                        .mapToObj(b -> Block.of(
                                (long) b * rows, rows, width, Dense.gaussian(rows * width, random), new double[rows]))
                        .toList(),
                width);
    }

    private static BlockStore levels(int levels, SplittableRandom random) {
        int rows = Block.capacity(1);
        List<Block> blocks = new ArrayList<>();
        for (int b = 0; b < 80; b++) {
            RowBuffer x = RowBuffer.of(levels, true, rows, rows);
            for (int i = 0; i < rows; i++) {
                x.put(random.nextInt(levels), 1);
                x.endRow();
            }
            blocks.add(x.fill(Block.of((long) b * rows, rows, 0, new double[0], new double[rows])));
        }
        return BlockStore.inMemory(blocks, levels);
    }
}
