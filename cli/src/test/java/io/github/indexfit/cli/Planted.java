package io.github.indexfit.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;

/** Tables with a known truth. */
final class Planted {
    static final int ROWS = 300;

    private Planted() {}

    /** The truth of {@link #single}. */
    static double tanh(double a, double b) {
        return Math.tanh(1.6 * a - 1.2 * b);
    }

    /** Columns a, b, c and y, with the direction (0.8, −0.6, 0). */
    static Path single(Path folder) throws IOException {
        return table(folder.resolve("single.csv"), "a,b,c,y", Planted::tanh);
    }

    /** Three Gaussian features, and a response that depends on the first two, with noise of 0.05. */
    static Path table(Path file, String header, DoubleBinaryOperator truth) throws IOException {
        Random random = new Random(5);
        StringBuilder text = new StringBuilder(header).append('\n');
        for (int i = 0; i < ROWS; i++) {
            double a = random.nextGaussian();
            double b = random.nextGaussian();
            double y = truth.applyAsDouble(a, b) + 0.05 * random.nextGaussian();
            text.append(a + "," + b + "," + random.nextGaussian() + "," + y + "\n");
        }
        return Files.writeString(file, text);
    }
}
