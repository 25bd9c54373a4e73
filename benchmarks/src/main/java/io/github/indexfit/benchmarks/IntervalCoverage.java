package io.github.indexfit.benchmarks;

import io.github.indexfit.Family;
import io.github.indexfit.Samples;
import io.github.indexfit.SingleIndex;
import io.github.indexfit.Term;
import io.github.indexfit.internal.linalg.Statistics;
import java.util.Arrays;
import java.util.Locale;
import java.util.Random;

/** How often 95% intervals for the weights hold the planted ones: {@code IntervalCoverage [TABLES]}. */
public final class IntervalCoverage {
    private static final int ROWS = 1000;
    private static final double[] TRUTH = {0.7, -0.5, 0.4, 0.3, 0.1, 0, 0, 0};

    private IntervalCoverage() {}

    public static void main(String[] args) {
        int tables = args.length > 0 ? Integer.parseInt(args[0]) : 300;
        for (Family family : Family.values()) {
            int[] covered = new int[TRUTH.length];
            for (int seed = 0; seed < tables; seed++) {
                Term term = SingleIndex.defaults()
                        .withFamily(family)
                        .fit(table(family, seed))
                        .terms()
                        .get(0);
                double[] weights = term.weights();
                double[] errors = term.standardErrors().orElse(new double[TRUTH.length]);
                for (int k = 0; k < TRUTH.length; k++) {
                    covered[k] += Math.abs(weights[k] - TRUTH[k]) <= Statistics.NORMAL_975 * errors[k] ? 1 : 0;
                }
            }
            var counts = Arrays.stream(covered).summaryStatistics();
            System.out.printf(
                    Locale.ROOT,
                    "%-9s %.1f%% of %d intervals; from %.1f%% to %.1f%% by weight%n",
                    family.name().toLowerCase(Locale.ROOT),
                    100 * counts.getAverage() / tables,
                    tables * TRUTH.length,
                    100.0 * counts.getMin() / tables,
                    100.0 * counts.getMax() / tables);
        }
    }

    private static Samples table(Family family, int seed) {
        Random random = new Random(1_000_003L * seed + family.name().hashCode());
        double[][] x = new double[ROWS][TRUTH.length];
        double[] y = new double[ROWS];
        for (int i = 0; i < ROWS; i++) {
            double z = 0;
            for (int k = 0; k < TRUTH.length; k++) {
                x[i][k] = random.nextGaussian();
                z += TRUTH[k] * x[i][k];
            }
            y[i] = switch (family) {
                // The noise grows with a feature that has no weight.
                default -> z + Math.sin(2 * z) + 0.5 * Math.abs(x[i][TRUTH.length - 1]) * random.nextGaussian();
                case BINOMIAL -> random.nextDouble() < 1 / (1 + Math.exp(1 - 2 * z - 0.5 * z * z)) ? 1 : 0;
                case POISSON -> PoissonDraws.of(random, 0.3 + 4 / (1 + Math.exp(-2 * z)));
            };
        }
        return Samples.of(x, y);
    }
}
