package io.github.indexfit.benchmarks.scoreboard;

import io.github.indexfit.IndexModel;
import io.github.indexfit.Term;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The arithmetic that compares a fit with its planted truth. */
final class Vectors {
    private Vectors() {}

    /** The weights of each term other than the linear part. */
    static List<double[]> directions(IndexModel model) {
        return model.terms().stream()
                .filter(term -> !term.isLinearPart())
                .map(Term::weights)
                .toList();
    }

    static double[] map(double[][] rows, ToDoubleFunction<double[]> function) {
        return Arrays.stream(rows).mapToDouble(function).toArray();
    }

    static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int j = 0; j < a.length; j++) {
            sum += a[j] * b[j];
        }
        return sum;
    }

    static double[] unit(double[] a) {
        double norm = Math.sqrt(dot(a, a));
        return Arrays.stream(a).map(value -> value / norm).toArray();
    }

    /** The absolute cosine. */
    static double overlap(double[] a, double[] b) {
        return Math.abs(dot(unit(a), unit(b)));
    }

    /** How many entries are nonzero in {@code a} and zero in {@code b}. */
    static long onlyIn(double[] a, double[] b) {
        return IntStream.range(0, a.length).filter(j -> a[j] != 0 && b[j] == 0).count();
    }

    static double mean(double[] a) {
        return Arrays.stream(a).average().orElse(Double.NaN);
    }

    static double variance(double[] a) {
        double mean = mean(a);
        return mean(
                Arrays.stream(a).map(value -> (value - mean) * (value - mean)).toArray());
    }

    static double meanSquaredError(double[] predicted, double[] actual) {
        return mean(IntStream.range(0, actual.length)
                .mapToDouble(i -> Math.pow(predicted[i] - actual[i], 2))
                .toArray());
    }

    static double r2(double[] predicted, double[] actual) {
        return 1 - meanSquaredError(predicted, actual) / variance(actual);
    }

    /** The median of the values that are not NaN. */
    static double median(double[] a) {
        double[] sorted =
                Arrays.stream(a).filter(value -> !Double.isNaN(value)).sorted().toArray();
        return sorted.length == 0 ? Double.NaN : (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
