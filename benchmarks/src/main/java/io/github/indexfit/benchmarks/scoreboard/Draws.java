package io.github.indexfit.benchmarks.scoreboard;

import java.util.Arrays;
import java.util.SplittableRandom;

/** The random numbers of one trial. */
final class Draws {
    private final SplittableRandom random;

    Draws(long seed) {
        random = new SplittableRandom(seed);
    }

    double normal() {
        return random.nextGaussian();
    }

    double[] normal(int n) {
        double[] values = new double[n];
        Arrays.setAll(values, i -> normal());
        return values;
    }

    double[][] normal(int n, int d) {
        double[][] rows = new double[n][];
        Arrays.setAll(rows, i -> normal(d));
        return rows;
    }

    double uniform(double low, double high) {
        return random.nextDouble(low, high);
    }

    double sign() {
        return random.nextBoolean() ? 1 : -1;
    }

    boolean chance(double probability) {
        return random.nextDouble() < probability;
    }

    double exponential() {
        return random.nextExponential();
    }

    /** Student's t, as one coordinate of a spherical t in the plane, whose radius has a closed-form quantile. */
    double student(double freedom) {
        double radius = Math.sqrt(freedom * Math.expm1(2 * exponential() / freedom));
        return radius * Math.cos(uniform(0, 2 * Math.PI));
    }

    /** The number of unit-rate arrivals before the time {@code mean}. */
    double poisson(double mean) {
        int count = 0;
        for (double time = exponential(); time < mean; time += exponential()) {
            count++;
        }
        return count;
    }

    /** A vector with {@code size} entries of random sign, each between low and high in magnitude. */
    double[] sparse(int d, int size, double low, double high) {
        double[] values = new double[d];
        for (int j : random.ints(0, d).distinct().limit(size).toArray()) {
            values[j] = sign() * (low + (high - low) * random.nextDouble());
        }
        return values;
    }

    /** Orthonormal rows, by Gram-Schmidt. */
    double[][] orthonormal(int count, int d) {
        double[][] rows = normal(count, d);
        for (int k = 0; k < count; k++) {
            for (int earlier = 0; earlier < k; earlier++) {
                double along = Vectors.dot(rows[k], rows[earlier]);
                for (int j = 0; j < d; j++) {
                    rows[k][j] -= along * rows[earlier][j];
                }
            }
            rows[k] = Vectors.unit(rows[k]);
        }
        return rows;
    }
}
