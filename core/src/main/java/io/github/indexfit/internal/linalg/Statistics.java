package io.github.indexfit.internal.linalg;

import java.util.Arrays;

/** Plain statistics of a vector in memory. */
public final class Statistics {
    /** The interquartile range of a standard normal variable. */
    private static final double NORMAL_IQR = 1.349;

    /** The half width of a 95% interval, in standard errors. */
    public static final double NORMAL_975 = 1.959963984540054;

    /** A normal variable's standard deviation over its median absolute value. */
    public static final double MEDIAN_TO_DEVIATION = 1.4826;

    private Statistics() {}

    public static double mean(double[] values) {
        double sum = 0;
        for (double value : values) {
            sum += value;
        }
        return sum / values.length;
    }

    /** The values less their mean. */
    public static double[] centred(double[] values) {
        double mean = mean(values);
        double[] centred = new double[values.length];
        for (int i = 0; i < values.length; i++) {
            centred[i] = values[i] - mean;
        }
        return centred;
    }

    public static double covariance(double[] a, double[] b) {
        double meanA = mean(a);
        double meanB = mean(b);
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += (a[i] - meanA) * (b[i] - meanB);
        }
        return sum / a.length;
    }

    public static double deviation(double[] values) {
        return Math.sqrt(covariance(values, values));
    }

    /** 0 when either vector is constant. */
    public static double correlation(double[] a, double[] b) {
        double scale = deviation(a) * deviation(b);
        return scale > 0 ? Math.max(-1, Math.min(1, covariance(a, b) / scale)) : 0;
    }

    public static double[] sorted(double[] values) {
        return RadixSort.sorted(values);
    }

    public static double median(double[] values) {
        return quantile(sorted(values), 0.5);
    }

    /** Interpolates between order statistics. */
    public static double quantile(double[] sorted, double level) {
        double position = level * (sorted.length - 1);
        int below = (int) position;
        return below + 1 < sorted.length
                ? sorted[below] + (position - below) * (sorted[below + 1] - sorted[below])
                : sorted[below];
    }

    /** The standard deviation of a normal variable with the same interquartile range. */
    public static double quartileSpread(double[] sorted) {
        return (quantile(sorted, 0.75) - quantile(sorted, 0.25)) / NORMAL_IQR;
    }

    /** The quartile spread; or, when most values are equal, the median distance of the others from them. */
    public static double robustSpread(double[] sorted) {
        double spread = quartileSpread(sorted);
        return spread > 0 ? spread : typicalDistance(sorted);
    }

    /** The median distance from the median, among the values that differ from it; 0 if none does. */
    public static double typicalDistance(double[] sorted) {
        double median = quantile(sorted, 0.5);
        double[] distances = new double[sorted.length];
        int count = 0;
        for (double value : sorted) {
            if (value != median) {
                distances[count++] = Math.abs(value - median);
            }
        }
        return count == 0 ? 0 : sorted(Arrays.copyOf(distances, count))[(count - 1) / 2];
    }

    /** The number of sorted values below {@code value}. */
    public static int countBelow(double[] sorted, double value) {
        int low = 0;
        int high = sorted.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (sorted[middle] < value) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The number of different values. */
    public static int distinct(double[] values) {
        double[] sorted = sorted(values);
        int count = Math.min(1, sorted.length);
        for (int i = 1; i < sorted.length; i++) {
            count += sorted[i] > sorted[i - 1] ? 1 : 0;
        }
        return count;
    }

    /** Mid-ranks, mapped to (−1, 1). */
    public static double[] ranks(double[] values) {
        double[] sorted = sorted(values);
        double[] ranks = new double[values.length];
        for (int i = 0; i < values.length; i++) {
            double twice = (double) countBelow(sorted, values[i]) + countBelow(sorted, Math.nextUp(values[i]));
            ranks[i] = twice / values.length - 1;
        }
        return ranks;
    }
}
