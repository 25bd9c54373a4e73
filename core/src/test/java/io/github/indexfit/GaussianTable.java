package io.github.indexfit;

import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Standard Gaussian features, and a known function of them with noise. Fresh rows score a model against that function. */
record GaussianTable(double[][] x, double[] y, double[][] fresh, double[] truth) {
    static GaussianTable of(long seed, int rows, int width, double noise, ToDoubleFunction<double[]> function) {
        Random random = new Random(seed);
        double[][] all = new double[rows + 500][];
        Arrays.setAll(
                all,
                i -> DoubleStream.generate(random::nextGaussian).limit(width).toArray());
        double[][] x = Arrays.copyOf(all, rows);
        double[][] fresh = Arrays.copyOfRange(all, rows, all.length);
        return new GaussianTable(
                x,
                Planted.each(x, row -> function.applyAsDouble(row) + noise * random.nextGaussian()),
                fresh,
                Planted.each(fresh, function));
    }

    /** The same responses, with one feature recorded on another scale. */
    GaussianTable recoding(int feature, DoubleUnaryOperator scale) {
        UnaryOperator<double[][]> recoded = rows -> Arrays.stream(rows)
                .map(row -> {
                    double[] copy = row.clone();
                    copy[feature] = scale.applyAsDouble(row[feature]);
                    return copy;
                })
                .toArray(double[][]::new);
        return new GaussianTable(recoded.apply(x), y, recoded.apply(fresh), truth);
    }

    Samples samples() {
        return Samples.of(x, y);
    }

    double score(IndexModel model) {
        return Planted.r2(model.predict(fresh), truth);
    }

    /** By brute force, over the fitted rows. */
    double meanSlope(IndexModel model, int feature) {
        double[] above = model.predict(recoding(feature, value -> value + 1e-4).x);
        double[] below = model.predict(recoding(feature, value -> value - 1e-4).x);
        return IntStream.range(0, x.length)
                .mapToDouble(i -> (above[i] - below[i]) / 2e-4)
                .average()
                .orElseThrow();
    }
}
