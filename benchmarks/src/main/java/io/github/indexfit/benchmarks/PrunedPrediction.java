package io.github.indexfit.benchmarks;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.BlockStore;
import io.github.indexfit.internal.data.LocalRows;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.internal.term.ScaledLink;
import io.github.indexfit.io.internal.model.ModelJson;
import io.github.indexfit.lab.internal.simulate.TruthModel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * Compares a dense network with the same network cut to its largest weights: the size of the model file, and the time
 * that the model read from that file takes to predict rows in memory on one thread.
 */
public final class PrunedPrediction {
    private static final int FEATURES = 1000;
    private static final int NEURONS = 64;
    private static final double KEPT = 0.05;
    private static final int BLOCKS = 32;
    private static final int WARM_UPS = 60;
    private static final int ROUNDS = 41;

    private PrunedPrediction() {}

    public static void main(String[] args) {
        SplittableRandom random = new SplittableRandom(1);
        List<Block> blocks = new ArrayList<>();
        int rows = Block.capacity(FEATURES);
        for (int b = 0; b < BLOCKS; b++) {
            blocks.add(Block.of(
                    (long) b * rows,
                    rows,
                    FEATURES,
                    Dense.gaussian(rows * FEATURES, random),
                    Dense.gaussian(rows, random)));
        }
        double[] weights = Dense.gaussian(NEURONS * FEATURES, random);
        double[] sizes = Statistics.sorted(Arrays.stream(weights).map(Math::abs).toArray());
        double cut = Statistics.quantile(sizes, 1 - KEPT);
        String denseFile = file(weights, blocks);
        String prunedFile =
                file(Arrays.stream(weights).map(w -> Math.abs(w) > cut ? w : 0).toArray(), blocks);
        FittedModel dense = ModelJson.read(denseFile, "the dense model");
        FittedModel pruned = ModelJson.read(prunedFile, "the pruned model");

        double[] denseMicros = new double[ROUNDS];
        double[] prunedMicros = new double[ROUNDS];
        for (int round = -WARM_UPS; round < ROUNDS; round++) {
            denseMicros[Math.max(0, round)] = microsPerRow(dense, blocks);
            prunedMicros[Math.max(0, round)] = microsPerRow(pruned, blocks);
        }
        System.out.println(FEATURES + " features, " + NEURONS + " neurons, " + Math.round(100 * KEPT) + "% kept");
        print("microseconds a row", Statistics.median(denseMicros), Statistics.median(prunedMicros));
        print("kB of model file", kilobytes(denseFile), kilobytes(prunedFile));
    }

    /** The model file of a network with these weights. It has no standard errors, which would double the dense one. */
    private static String file(double[] weights, List<Block> blocks) {
        List<IndexTerm> neurons = new ArrayList<>();
        for (int j = 0; j < NEURONS; j++) {
            double[] unit = Dense.unit(Arrays.copyOfRange(weights, j * FEATURES, (j + 1) * FEATURES));
            neurons.add(IndexTerm.of(unit, new ScaledLink(Expression.parse("relu"), j % 2 == 0 ? 0.1 : -0.1, 1, 0.1)));
        }
        Rows rows = new LocalRows(BlockStore.inMemory(blocks, FEATURES), Workers.of(1));
        return ModelJson.write(TruthModel.of(new Predictor(0, neurons), ModelKind.NETWORK, rows, "y", Map.of()));
    }

    private static double microsPerRow(FittedModel model, List<Block> blocks) {
        long start = System.nanoTime();
        double sum = 0;
        for (Block block : blocks) {
            sum += Statistics.mean(model.predict(block));
        }
        if (!Double.isFinite(sum)) {
            throw new IllegalStateException("a prediction is not finite");
        }
        return (System.nanoTime() - start) / 1e3 / (BLOCKS * Block.capacity(FEATURES));
    }

    private static double kilobytes(String file) {
        return file.getBytes(StandardCharsets.UTF_8).length / 1e3;
    }

    private static void print(String unit, double dense, double pruned) {
        System.out.println(String.format(
                Locale.ROOT,
                "  %s: dense %.2f, pruned %.2f, ratio %.1f (target at least 5)",
                unit,
                dense,
                pruned,
                dense / pruned));
    }
}
