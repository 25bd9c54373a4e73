package io.github.indexfit.internal.term;

import io.github.indexfit.internal.linalg.Cholesky;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Places a spline's knots by its index's own distribution, and carries a curve over to new knots. */
public final class Knots {
    /** The end knots stay within this many quartile spreads of the median, or at the outer percentiles. */
    private static final double REACH = 8;

    /** The weight of the index's own distribution in the placing of knots. */
    private static final double BY_ROWS = 0.85;

    private static final int QUANTILES = 128;
    private static final int ENOUGH_VALUES = 4096;

    private Knots() {}

    /** Intervals grow as the fourth root of the rows: 5 at 50 rows, 12 at 1,000 and 24 from 15,000. */
    public static int intervals(long rows) {
        return (int) Math.max(3, Math.min(24, Math.round(2.15 * Math.sqrt(Math.sqrt((double) rows)))));
    }

    /**
     * Knots at equal steps of a blend of two distribution functions: the index's own, which follows the rows, and the
     * uniform one, which keeps some knots in the tails. The values must be in random order.
     *
     * @param beyond other values that the knots should reach if they can
     */
    public static SplineBasis place(double[] index, int intervals, double... beyond) {
        double[] sorted = Statistics.sorted(Arrays.copyOf(index, Math.min(index.length, ENOUGH_VALUES)));
        double low = sorted[0];
        double high = low;
        for (double[] values : new double[][] {index, beyond}) {
            for (double value : values) {
                low = Math.min(low, value);
                high = Math.max(high, value);
            }
        }
        double median = Statistics.quantile(sorted, 0.5);
        double reach = REACH * Statistics.quartileSpread(sorted);
        low = Math.max(low, Math.min(median - reach, Statistics.quantile(sorted, 0.01)));
        high = Math.min(high, Math.max(median + reach, Statistics.quantile(sorted, 0.99)));
        if (!(high - low > 1e-6)) {
            low = median - 1;
            high = median + 1;
        }
        return new SplineBasis(spread(sorted, intervals, low, high));
    }

    private static double[] spread(double[] sorted, int intervals, double low, double high) {
        double[] knots = new double[intervals + 1];
        knots[0] = low;
        int count = 1;
        int next = 1;
        double previous = low;
        double previousLevel = 0;
        double leastGap = (high - low) / (20.0 * intervals);
        for (int q = 1; q <= QUANTILES; q++) {
            double share = (double) q / QUANTILES;
            double z = q == QUANTILES ? high : Math.max(low, Math.min(high, Statistics.quantile(sorted, share)));
            double level = intervals * (BY_ROWS * share + (1 - BY_ROWS) * (z - low) / (high - low));
            for (; next < intervals && next <= level; next++) {
                double knot = previous + (z - previous) * (next - previousLevel) / (level - previousLevel);
                if (knot - knots[count - 1] > leastGap && high - knot > leastGap) {
                    knots[count++] = knot;
                }
            }
            previous = z;
            previousLevel = level;
        }
        knots[count++] = high;
        return Arrays.copyOf(knots, count);
    }

    /**
     * Knots for a feature's transform, at quantiles that crowd toward both ends. A value that many rows share takes one interval's worth of them, and a wild value does not stretch the last interval.
     *
     * @param sorted with at least two different values
     */
    public static SplineBasis atQuantiles(double[] sorted, int intervals) {
        int most = Math.max(1, sorted.length / (4 * intervals));
        double[] thinned = IntStream.range(0, sorted.length)
                .filter(i -> i < most || sorted[i - most] < sorted[i])
                .mapToDouble(i -> sorted[i])
                .toArray();
        double[] knots = new double[intervals + 1];
        for (int k = 0; k <= intervals; k++) {
            double even = (double) k / intervals;
            knots[k] =
                    thinned[(int) Math.round((even + (1 - Math.cos(Math.PI * even)) / 2) / 2 * (thinned.length - 1))];
        }
        double reach = REACH * (knots[intervals - 1] - knots[1]);
        if (reach > 0) {
            knots[0] = Math.max(knots[0], knots[1] - reach);
            knots[intervals] = Math.min(knots[intervals], knots[intervals - 1] + reach);
        }
        double least = 1e-7 * (knots[intervals] - knots[0]);
        int count = 1;
        for (int k = 1; k <= intervals; k++) {
            if (knots[k] - knots[count - 1] > least) {
                knots[count++] = knots[k];
            }
        }
        return new SplineBasis(Arrays.copyOf(knots, count));
    }

    /** The spline on this basis that is nearest to a curve, by least squares at four points of each interval. */
    public static Spline transfer(Curve curve, SplineBasis basis) {
        double[] knots = basis.knots();
        int size = basis.size();
        int points = 3 * (knots.length - 1) + 1;
        double[] z = new double[points];
        double[] design = new double[points * size];
        for (int i = 0; i < points; i++) {
            z[i] = knots[i / 3] + (i % 3 == 0 ? 0 : (i % 3) * (knots[i / 3 + 1] - knots[i / 3]) / 3);
            basis.write(z[i], 1, design, i * size);
        }
        double[] values = curve.values(z);
        double[] matrix = new double[size * size];
        double[] right = new double[size];
        Kernels.get().gram(design, 0, points, size, null, matrix);
        Kernels.get().accumulate(design, 0, points, size, values, right);
        return new Spline(basis, new Cholesky(matrix, size).solve(right));
    }

    /** A nearby spline whose coefficients never fall: midway between their running maximum and minimum. */
    public static Spline monotone(Spline spline) {
        double[] upper = spline.coefficients();
        double[] lower = spline.coefficients();
        int last = upper.length - 1;
        for (int f = 1; f <= last; f++) {
            upper[f] = Math.max(upper[f], upper[f - 1]);
            lower[last - f] = Math.min(lower[last - f], lower[last - f + 1]);
        }
        Arrays.setAll(upper, f -> (upper[f] + lower[f]) / 2);
        return new Spline(spline.basis(), upper);
    }
}
