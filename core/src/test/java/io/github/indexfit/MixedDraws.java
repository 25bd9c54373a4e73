package io.github.indexfit;

import java.util.Arrays;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Seeded columns for tables with categories and gaps. */
final class MixedDraws {
    final Random random;
    private final int rows;

    MixedDraws(long seed, int rows) {
        random = new Random(seed);
        this.rows = rows;
    }

    double[] numbers(IntToDoubleFunction row) {
        return IntStream.range(0, rows).mapToDouble(row).toArray();
    }

    double[] gaussians() {
        return numbers(i -> random.nextGaussian());
    }

    int[] codes(int levels) {
        return random.ints(rows, 0, levels).toArray();
    }

    static String[] named(int[] codes, IntFunction<String> name) {
        return Arrays.stream(codes).mapToObj(name).toArray(String[]::new);
    }

    double[] responses(Family family, IntToDoubleFunction eta) {
        return numbers(i -> switch (family) {
            default -> eta.applyAsDouble(i) + 0.3 * random.nextGaussian();
            case BINOMIAL -> random.nextDouble() < 1 / (1 + Math.exp(-eta.applyAsDouble(i))) ? 1 : 0;
            case POISSON -> {
                int count = 0;
                for (double left = Math.exp(eta.applyAsDouble(i)) - random.nextExponential();
                        left > 0;
                        left -= random.nextExponential()) {
                    count++;
                }
                yield count;
            }
        });
    }

    static Effect effect(IndexModel model, String column, String level) {
        return model.summary().effects().stream()
                .filter(effect -> effect.column().equals(column)
                        && effect.level().orElse("").equals(level))
                .findFirst()
                .orElseThrow();
    }

    static ColumnImportance column(IndexModel model, String name) {
        return model.summary().columns().stream()
                .filter(column -> column.column().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** The mean prediction with these features set to these values in every row. */
    static double meanWith(IndexModel model, double[][] rows, int first, double... values) {
        double[][] moved = Arrays.stream(rows).map(double[]::clone).toArray(double[][]::new);
        Arrays.stream(moved).forEach(row -> System.arraycopy(values, 0, row, first, values.length));
        return Arrays.stream(model.predict(moved)).average().orElseThrow();
    }
}
