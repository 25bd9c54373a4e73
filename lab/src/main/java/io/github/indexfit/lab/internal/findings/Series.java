package io.github.indexfit.lab.internal.findings;

import io.github.indexfit.internal.linalg.Statistics;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * One quantity measured along a grid, once for each seed.
 *
 * @param values a row for each grid point, and in it an entry for each seed
 */
public record Series(String name, double[] x, double[][] values) {

    /** From a row for each seed. */
    public static Series ofSeeds(String name, double[] x, List<double[]> perSeed) {
        double[][] values = new double[x.length][];
        Arrays.setAll(values, i -> perSeed.stream().mapToDouble(row -> row[i]).toArray());
        return new Series(name, x, values);
    }

    public Spread at(int point) {
        return Spread.of(values[point]);
    }

    public Spread last() {
        return at(x.length - 1);
    }

    public double[] medians() {
        return IntStream.range(0, x.length).mapToDouble(i -> at(i).median()).toArray();
    }

    public double[] means() {
        return Arrays.stream(values).mapToDouble(Statistics::mean).toArray();
    }

    /** A figure of each seed's whole curve. */
    public double[] eachSeed(ToDoubleFunction<double[]> figure) {
        return IntStream.range(0, values[0].length)
                .mapToDouble(seed -> figure.applyAsDouble(
                        Arrays.stream(values).mapToDouble(row -> row[seed]).toArray()))
                .toArray();
    }

    /** The spread of {@link #eachSeed}. */
    public Spread perSeed(ToDoubleFunction<double[]> figure) {
        return Spread.of(eachSeed(figure));
    }

    /** The exponent of a power law. It is undefined if a point is missing, since a fit to the rest would be biased. */
    public Spread exponent() {
        return perSeed(curve -> Arrays.stream(curve).allMatch(Double::isFinite)
                ? LineFit.power(x, curve).slope()
                : Double.NaN);
    }
}
