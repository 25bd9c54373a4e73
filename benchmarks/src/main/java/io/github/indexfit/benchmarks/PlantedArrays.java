package io.github.indexfit.benchmarks;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.BlockStore;
import io.github.indexfit.lab.internal.simulate.Noise;
import io.github.indexfit.lab.internal.simulate.Scenario;
import io.github.indexfit.lab.internal.simulate.Simulation;
import io.github.indexfit.lab.internal.simulate.StandardLink;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;

/** Two temporary npy files with the label last: noisy rows to fit, and other rows with clean labels to test on. */
record PlantedArrays(Simulation simulation, int rows, Path train, Path test) implements AutoCloseable {
    static final double NOISE = 0.1;
    private static final int TEST_BLOCKS = 8;
    private static final int HEADER_BYTES = 128;

    static Simulation singleIndex(String link, int features) {
        return Scenario.single(StandardLink.of(link), features, Noise.GAUSSIAN, NOISE)
                .plant(0);
    }

    static PlantedArrays write(Simulation simulation, int rows) throws IOException {
        int d = simulation.scenario().features();
        BlockStore train = simulation.streamed(rows);
        int first = train.blockCount();
        BlockStore longer = simulation.streamed((long) (first + TEST_BLOCKS) * Block.capacity(d));
        IntFunction<Block> clean = b -> {
            Block block = longer.block(first + b);
            simulation.truth().evaluate(block.x(), block.rows(), d, block.y());
            return block;
        };
        return new PlantedArrays(
                simulation, rows, npy(rows, d, train::block), npy(TEST_BLOCKS * Block.capacity(d), d, clean));
    }

    private static Path npy(int rows, int d, IntFunction<Block> blocks) throws IOException {
        Path path = Files.createTempFile("indexfit-benchmark-", ".npy");
        path.toFile().deleteOnExit();
        String header = "\u0093NUMPY\1\0" + (char) (HEADER_BYTES - 10) + "\0"
                + "{'descr': '<f8', 'fortran_order': False, 'shape': (" + rows + ", " + (d + 1) + "), }";
        try (OutputStream out = Files.newOutputStream(path)) {
            out.write((header + " ".repeat(HEADER_BYTES - 1 - header.length()) + "\n")
                    .getBytes(StandardCharsets.ISO_8859_1));
            for (int b = 0; b * Block.capacity(d) < rows; b++) {
                Block block = blocks.apply(b);
                byte[] bytes = new byte[block.rows() * (d + 1) * Double.BYTES];
                var numbers =
                        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asDoubleBuffer();
                for (int i = 0; i < block.rows(); i++) {
                    numbers.put(block.x(), i * d, d).put(block.y()[i]);
                }
                out.write(bytes);
            }
        }
        return path;
    }

    @Override
    public void close() throws IOException {
        Files.delete(train);
        Files.delete(test);
    }
}
