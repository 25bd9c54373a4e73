package io.github.indexfit.benchmarks;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;

/** A temporary CSV of Gaussian features and y = tanh(x1 + x2) + noise. */
record PlantedCsv(Path path, long rows) implements AutoCloseable {

    /** Writes rows until there are that many of them or that many bytes, with six decimals or with all digits. */
    static PlantedCsv write(int columns, long mostRows, long mostBytes, boolean rounded) throws IOException {
        Path path = Files.createTempFile("indexfit-benchmark-", ".csv");
        path.toFile().deleteOnExit();
        SplittableRandom random = new SplittableRandom(1);
        long rows = 0;
        try (Writer out = Files.newBufferedWriter(path)) {
            for (int k = 1; k < columns; k++) {
                out.write("x" + k + ",");
            }
            out.write("y\n");
            StringBuilder line = new StringBuilder();
            for (long bytes = 0; rows < mostRows && bytes < mostBytes; rows++, bytes += line.length()) {
                line.setLength(0);
                double index = 0;
                for (int k = 1; k < columns; k++) {
                    double x = random.nextGaussian();
                    index += k <= 2 ? x : 0;
                    append(line, x, rounded).append(',');
                }
                out.append(append(line, Math.tanh(index) + 0.1 * random.nextGaussian(), rounded)
                        .append('\n'));
            }
        }
        return new PlantedCsv(path, rows);
    }

    private static StringBuilder append(StringBuilder line, double value, boolean rounded) {
        if (!rounded) {
            return line.append(value);
        }
        long millionths = Math.round(Math.abs(value) * 1e6);
        line.append(value < 0 ? "-" : "").append(millionths / 1_000_000);
        int point = line.length();
        line.append(1_000_000 + millionths % 1_000_000).setCharAt(point, '.');
        return line;
    }

    @Override
    public void close() throws IOException {
        Files.delete(path);
    }
}
