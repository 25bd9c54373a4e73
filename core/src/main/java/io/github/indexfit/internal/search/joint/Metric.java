package io.github.indexfit.internal.search.joint;

import io.github.indexfit.internal.feature.Features;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.PrincipalAxes;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Line;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.kernels.Kernels;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Indices of some features, among which a kernel measures distances.
 *
 * @param weights one for each entry of the support, index after index
 */
public record Metric(int[] support, double[] weights) {
    /** The most indices. Further ones seldom carry anything, and each adds to the size of every centre. */
    private static final int MOST_INDICES = 32;

    /** An index whose eigenvalue is below this share of the largest adds nothing to a distance. */
    private static final double IDLE = 1e-4;

    /** Each feature as an index, with these scales. Only the largest are kept. */
    public static Metric diagonal(int[] support, double[] scales) {
        int[] largest = Dense.largest(scales, 2 * MOST_INDICES);
        int[] kept = Arrays.stream(largest)
                .filter(k -> k == largest[0] || scales[k] > Math.sqrt(IDLE) * scales[largest[0]])
                .sorted()
                .toArray();
        double[] weights = new double[kept.length * kept.length];
        IntStream.range(0, kept.length).forEach(m -> weights[m * (kept.length + 1)] = scales[kept[m]]);
        return new Metric(Arrays.stream(kept).map(k -> support[k]).toArray(), weights);
    }

    /**
     * A power of the mean outer product of a model's slopes on some rows, or of its diagonal alone. Distances then grow
     * along the directions in which the model changes.
     */
    public static Metric of(Predictor model, Sample rows, int[] support, boolean diagonal, double power) {
        double[] slopes =
                rows.stacked(support.length, block -> model.slopes(Features.of(block), block.rows(), support));
        if (diagonal) {
            double[] squares = new double[support.length];
            for (int at = 0; at < slopes.length; at++) {
                squares[at % squares.length] += slopes[at] * slopes[at];
            }
            return diagonal(
                    support,
                    Arrays.stream(squares)
                            .map(square -> Math.pow(square, power))
                            .toArray());
        }
        PrincipalAxes axes = PrincipalAxes.of(slopes, support.length, MOST_INDICES);
        double[] values = axes.values();
        return new Metric(
                support,
                IntStream.range(0, values.length)
                        .filter(m -> m == 0 || values[m] > IDLE * values[0])
                        .boxed()
                        .flatMapToDouble(
                                m -> Arrays.stream(Dense.scaled(axes.vectors()[m], Math.pow(values[m], power))))
                        .toArray());
    }

    public int indices() {
        return weights.length / support.length;
    }

    /** The first few indices. */
    public Metric leading(int count) {
        return new Metric(support, Arrays.copyOf(weights, count * support.length));
    }

    /** Scaled so that the indices' variances on these rows add up to the square of {@code radius}. */
    public Metric scaled(Sample rows, double radius) {
        double[] z = Dense.transposed(project(rows), rows.size(), indices());
        double variance = IntStream.range(0, indices())
                .mapToDouble(m -> Math.pow(
                        Statistics.deviation(Arrays.copyOfRange(z, m * rows.size(), (m + 1) * rows.size())), 2))
                .sum();
        return new Metric(support, Dense.scaled(weights, variance > 0 ? radius / Math.sqrt(variance) : 1));
    }

    /** The rows' indices, row-major. */
    public double[] project(Sample rows) {
        double[] z = IntStream.range(0, indices())
                .boxed()
                .flatMapToDouble(m -> Arrays.stream(rows.index(new IndexTerm(
                        support,
                        Arrays.copyOfRange(weights, m * support.length, (m + 1) * support.length),
                        new Line(1, 0)))))
                .toArray();
        return Dense.transposed(z, indices(), rows.size());
    }

    /** Each feature as an index of its own. */
    public static Metric identity(int[] support) {
        double[] weights = new double[support.length * support.length];
        IntStream.range(0, support.length).forEach(m -> weights[m * (support.length + 1)] = 1);
        return new Metric(support, weights);
    }

    /** With the root of each index's length, so that a weak index has room to show what it holds. */
    Metric evened() {
        double[] even = new double[weights.length];
        for (int at = 0; at < weights.length; at += support.length) {
            Kernels.get()
                    .axpy(
                            Math.pow(
                                    Math.max(
                                            Double.MIN_NORMAL,
                                            Kernels.get().dot(weights, at, weights, at, support.length)),
                                    -0.25),
                            weights,
                            at,
                            even,
                            at,
                            support.length);
        }
        return new Metric(support, even);
    }
}
