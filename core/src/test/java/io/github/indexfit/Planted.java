package io.github.indexfit;

import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;

/** Seeded data with a known truth. */
public final class Planted {
    private final Random random;

    public Planted(long seed) {
        random = new Random(seed);
    }

    public double normal() {
        return random.nextGaussian();
    }

    public double uniform() {
        return random.nextDouble();
    }

    /** Counts unit-rate arrivals before the time {@code rate}. */
    public double poisson(double rate) {
        int count = 0;
        for (double time = random.nextExponential(); time < rate; time += random.nextExponential()) {
            count++;
        }
        return count;
    }

    public double[][] rows(int count, int width) {
        double[][] x = new double[count][width];
        for (double[] row : x) {
            Arrays.setAll(row, k -> normal());
        }
        return x;
    }

    public double[] direction(int width) {
        double[] w = rows(1, width)[0];
        double length = Math.sqrt(dot(w, w));
        return Arrays.stream(w).map(entry -> entry / length).toArray();
    }

    public double[] labels(double[][] x, double[] w, DoubleUnaryOperator link, double noise) {
        return each(x, row -> link.applyAsDouble(dot(row, w)) + noise * normal());
    }

    public static double[] each(double[][] x, ToDoubleFunction<double[]> function) {
        return Arrays.stream(x).mapToDouble(function).toArray();
    }

    public static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int k = 0; k < a.length; k++) {
            sum += a[k] * b[k];
        }
        return sum;
    }

    public static double overlap(double[] a, double[] b) {
        return Math.abs(dot(a, b)) / Math.sqrt(dot(a, a) * dot(b, b));
    }

    public static double overlap(IndexModel model, double[] w) {
        return overlap(model.terms().get(0).weights(), w);
    }

    public static double r2(double[] predicted, double[] actual) {
        double mean = Arrays.stream(actual).average().orElseThrow();
        double error = 0;
        double spread = 0;
        for (int i = 0; i < actual.length; i++) {
            error += Math.pow(predicted[i] - actual[i], 2);
            spread += Math.pow(actual[i] - mean, 2);
        }
        return 1 - error / spread;
    }
}
