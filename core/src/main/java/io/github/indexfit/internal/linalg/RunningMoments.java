package io.github.indexfit.internal.linalg;

import java.io.Serializable;
import java.util.Arrays;

/** The weighted mean and standard deviation of each of several variables, and their ends. NaN values are skipped. */
public final class RunningMoments implements Serializable {
    private static final long serialVersionUID = 1L;

    /** Sums are taken about each variable's first value, so that a large level costs no digits. */
    private final double[] origins;

    private final double[] weights;
    private final double[] sums;
    private final double[] squares;
    private final double[] lows;
    private final double[] highs;

    public RunningMoments(int variables) {
        origins = new double[variables];
        weights = new double[variables];
        sums = new double[variables];
        squares = new double[variables];
        lows = new double[variables];
        highs = new double[variables];
        Arrays.fill(lows, Double.POSITIVE_INFINITY);
        Arrays.fill(highs, Double.NEGATIVE_INFINITY);
    }

    public void add(int k, double value, double weight) {
        if (!Double.isFinite(value) || !(weight > 0)) {
            return;
        }
        if (weights[k] == 0) {
            origins[k] = value;
        }
        double step = value - origins[k];
        weights[k] += weight;
        sums[k] += weight * step;
        squares[k] += weight * step * step;
        lows[k] = value < lows[k] ? value : lows[k];
        highs[k] = value > highs[k] ? value : highs[k];
    }

    /** Adds the rows of a row-major matrix, which has a column for each variable. Their weights must be positive. */
    public void addRows(double[] x, int rows, double[] rowWeights) {
        int width = origins.length;
        for (int k = 0; k < width && rows > 0; k++) {
            origins[k] = weights[k] == 0 ? x[k] : origins[k];
        }
        ColumnSums found = new ColumnSums(x, rows, origins, Dense.filled(width, 1), rowWeights);
        double weight = Arrays.stream(rowWeights, 0, rows).sum();
        for (int k = 0; k < width; k++) {
            if (Double.isFinite(found.squares(k))) {
                weights[k] += weight;
                sums[k] += found.sum(k);
                squares[k] += found.squares(k);
                lows[k] = Math.min(lows[k], found.low(k));
                highs[k] = Math.max(highs[k], found.high(k));
            } else {
                for (int i = 0; i < rows; i++) {
                    add(k, x[i * width + k], rowWeights[i]);
                }
            }
        }
    }

    public void merge(RunningMoments later) {
        for (int k = 0; k < origins.length; k++) {
            origins[k] = weights[k] == 0 ? later.origins[k] : origins[k];
            double shift = later.weights[k] == 0 ? 0 : later.origins[k] - origins[k];
            squares[k] += later.squares[k] + shift * (2 * later.sums[k] + shift * later.weights[k]);
            sums[k] += later.sums[k] + shift * later.weights[k];
            weights[k] += later.weights[k];
            lows[k] = Math.min(lows[k], later.lows[k]);
            highs[k] = Math.max(highs[k], later.highs[k]);
        }
    }

    public double mean(int k) {
        return origins[k] + sums[k] / weights[k];
    }

    public double deviation(int k) {
        double step = sums[k] / weights[k];
        return Math.sqrt(Math.max(0, squares[k] / weights[k] - step * step));
    }

    public double weight(int k) {
        return weights[k];
    }

    public double low(int k) {
        return lows[k];
    }

    public double high(int k) {
        return highs[k];
    }
}
