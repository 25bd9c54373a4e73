package io.github.indexfit.spark;

import io.github.indexfit.Samples;
import java.io.Serializable;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Gaussian features and a noisy function of their first three. Each row depends on its number alone. */
record Planted(int width, Shape shape) implements Serializable {

    enum Shape {
        /** Information exponent 1. */
        TANH,
        /** Information exponent 2. */
        SQUARE,
        TWO_NEURONS,
        YES_NO
    }

    double[] features(long row) {
        SplittableRandom random = new SplittableRandom(row);
        double[] x = new double[width];
        Arrays.setAll(x, k -> random.nextGaussian());
        return x;
    }

    double mean(double[] x) {
        double z = 0.6 * x[0] - 0.8 * x[1];
        return switch (shape) {
            case TANH -> Math.tanh(2 * z);
            case SQUARE -> z * z;
            case TWO_NEURONS -> Math.max(0, z) + Math.max(0, x[2] - 0.3);
            case YES_NO -> 1 / (1 + Math.exp(-2 * z));
        };
    }

    double label(long row, double[] x) {
        SplittableRandom random = new SplittableRandom(~row);
        if (shape == Shape.YES_NO) {
            return random.nextDouble() < mean(x) ? 1 : 0;
        }
        return mean(x) + 0.1 * random.nextGaussian();
    }

    double[][] x(int rows) {
        return IntStream.range(0, rows).mapToObj(this::features).toArray(double[][]::new);
    }

    Samples samples(int rows) {
        double[][] x = x(rows);
        return Samples.of(
                x, IntStream.range(0, rows).mapToDouble(i -> label(i, x[i])).toArray());
    }

    JavaRDD<Row> rows(SparkSession spark, long rows, int partitions) {
        return spark.range(0, rows, 1, partitions).javaRDD().map(row -> {
            double[] x = features(row);
            return LocalSpark.row(label(row, x), x);
        });
    }

    Dataset<Row> frame(SparkSession spark, long rows, int partitions) {
        return spark.createDataFrame(rows(spark, rows, partitions), LocalSpark.LABELLED);
    }
}
