package io.github.indexfit.internal.sample;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.feature.Features;
import io.github.indexfit.internal.linalg.Cholesky;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.moment.Moments;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Coordinates Z = X U in which centred features are uncorrelated, with variance 1. A feature that earlier ones
 * determine adds no coordinate.
 *
 * @param transform multiplies by U
 */
public record Whitening(Sample sample, UnaryOperator<double[]> transform) {
    /** A feature with less than this share of its variance left over counts as determined. */
    public static final double DETERMINED = 1e-10;

    private static final double CONSTANT = 1e-3;

    public static Whitening of(Sample centred) {
        int width = centred.width();
        double[] root = new Cholesky(centred.covariance(), width, DETERMINED).inverseRoot();
        int[] kept = new int[width];
        int rank = 0;
        for (int k = 0; k < width; k++) {
            if (root[k * width + k] > 0) {
                kept[rank++] = k;
            }
        }
        double[] matrix = new double[width * rank];
        for (int k = 0; k < width; k++) {
            for (int c = 0; c < rank; c++) {
                matrix[k * rank + c] = root[k * width + kept[c]];
            }
        }
        return new Whitening(centred.times(matrix, rank), v -> Dense.times(matrix, v));
    }

    /** Gives each feature variance 1 and leaves their correlations, so sparse rows stay sparse and no matrix is formed. */
    public static Whitening diagonal(Sample centred) {
        double[] squares = new double[centred.width()];
        for (Block block : centred.blocks()) {
            double[] shares = new double[block.rows()];
            Arrays.fill(shares, 1.0 / centred.size());
            Features.of(block).addSquares(0, shares.length, new double[][] {shares}, squares, 0);
        }
        // A feature that is constant on these rows has only its distance from the mean of all, which must stay small.
        double mean = Statistics.mean(squares);
        double[] scale = Arrays.stream(squares)
                .map(square -> square > CONSTANT * mean ? 1 / Math.sqrt(square) : 0)
                .toArray();
        return new Whitening(
                centred.mapped(scale.length, block -> block.mapped((k, x) -> x * scale[k])),
                v -> IntStream.range(0, v.length)
                        .mapToDouble(k -> v[k] * scale[k])
                        .toArray());
    }

    /** Whether the covariance's mean λ² / (mean λ)², which one product shows, is over twice the 1 + d/n of independent features. */
    public static boolean isNeeded(Sample centred) {
        double[] probe = Dense.unit(Dense.gaussian(centred.width(), new SplittableRandom(0)));
        double[] product = Moments.ofLabels(centred.relabelled(centred.project(probe)), 1, 0);
        return Dense.dot(product, product)
                > 2 * (1 + (double) centred.width() / centred.size()) * Math.pow(Dense.dot(probe, product), 2);
    }

    /** The weights on the features that give the same index as v does on the whitened coordinates. */
    public double[] restore(double[] v) {
        return transform.apply(v);
    }

    /** The whitened weights whose index is nearest to these values. */
    public double[] along(double[] index) {
        return Moments.ofLabels(sample.relabelled(index), 1, 0);
    }
}
