package io.github.indexfit.benchmarks;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.BlockStore;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.spec.Progress;
import io.github.indexfit.io.internal.output.NpyWriter;
import io.github.indexfit.lab.internal.simulate.Noise;
import io.github.indexfit.lab.internal.simulate.Scenario;
import io.github.indexfit.lab.internal.simulate.Simulation;
import io.github.indexfit.lab.internal.simulate.StandardLink;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Two temporary npy files with the label last: noisy rows to fit, and other rows with clean labels to test on. */
record PlantedArrays(Simulation simulation, Path train, Path test) implements AutoCloseable {
    static final double NOISE = 0.1;
    private static final int TEST_BLOCKS = 8;

    static Simulation singleIndex(String link, int features) {
        return Scenario.single(StandardLink.of(link), features, Noise.GAUSSIAN, NOISE)
                .plant(0);
    }

    static PlantedArrays write(Simulation simulation, int rows) throws IOException {
        int d = simulation.scenario().features();
        BlockStore train = simulation.streamed(rows);
        BlockStore longer = simulation.streamed((long) (train.blockCount() + TEST_BLOCKS) * Block.capacity(d));
        List<Block> clean = new ArrayList<>();
        for (int b = train.blockCount(); b < longer.blockCount(); b++) {
            Block block = longer.block(b);
            Block copy = block.select(Dense.range(block.rows()), block.rows(), 0);
            simulation.truth().evaluate(copy.x(), copy.rows(), d, copy.y());
            clean.add(copy);
        }
        return new PlantedArrays(simulation, npy(train), npy(BlockStore.inMemory(clean, d)));
    }

    static Path npy(BlockStore rows) throws IOException {
        Path path = Files.createTempFile("indexfit-benchmark-", ".npy");
        path.toFile().deleteOnExit();
        try (OutputStream out = Files.newOutputStream(path)) {
            NpyWriter.write(rows, out, Progress.SILENT);
        }
        return path;
    }

    @Override
    public void close() throws IOException {
        Files.delete(train);
        Files.delete(test);
    }
}
