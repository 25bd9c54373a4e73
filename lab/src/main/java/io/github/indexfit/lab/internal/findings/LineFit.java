package io.github.indexfit.lab.internal.findings;

import io.github.indexfit.internal.linalg.Statistics;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The least-squares line through the points that are finite. Its figures are NaN if there are fewer than two. */
public record LineFit(double slope, double r2) {

    public static LineFit of(double[] x, double[] y) {
        int[] finite = IntStream.range(0, x.length)
                .filter(i -> Double.isFinite(x[i]) && Double.isFinite(y[i]))
                .toArray();
        double[] a = Arrays.stream(finite).mapToDouble(i -> x[i]).toArray();
        double[] b = Arrays.stream(finite).mapToDouble(i -> y[i]).toArray();
        if (finite.length < 2) {
            return new LineFit(Double.NaN, Double.NaN);
        }
        return new LineFit(
                Statistics.covariance(a, b) / Statistics.covariance(a, a), Math.pow(Statistics.correlation(a, b), 2));
    }

    /** log y against x: the slope is the logarithm of a geometric rate. */
    public static LineFit geometric(double[] x, double[] y) {
        return of(x, Arrays.stream(y).map(Math::log).toArray());
    }

    /** log y against log x: the slope is the exponent of a power law. */
    public static LineFit power(double[] x, double[] y) {
        return geometric(Arrays.stream(x).map(Math::log).toArray(), y);
    }
}
