package io.github.indexfit.internal.search.joint;

import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.linalg.Cholesky;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.internal.term.RadialBasis;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Ridge regression on a {@link RadialBasis} with a centre at each row. For other losses than squared error it takes one
 * step of Fisher scoring from a guide.
 */
public final class KernelRidge {
    /** A row's curvature is at least this share of the mean, or a confident mistake of the guide would take a huge step. */
    private static final double LEAST_CURVATURE = 0.25;

    private final IndexTerm indices;
    private final int count;
    private final Workers workers;
    private final RadialBasis basis;
    private final double[] kernels;

    /** The working responses less their mean, and their weights over their mean. */
    private final double[] responses;

    private final double[] weights;
    private final double level;

    /**
     * Takes O(n²) memory.
     *
     * @param guide η on the rows, with the offsets
     */
    public KernelRidge(Sample rows, Metric metric, double smoothing, double[] guide, Loss loss) {
        count = rows.size();
        workers = rows.workers();
        int size = metric.indices();
        indices = new IndexTerm(
                metric.support(), metric.weights(), new RadialBasis(new double[size], new double[1], smoothing));
        double[] centres = metric.project(rows);
        basis = new RadialBasis(centres, new double[count], smoothing);
        kernels = basis.kernels(centres, count, workers);
        responses = new double[count];
        weights = new double[count];

        loss.likelihood().differentiate(rows.responses(), 0, count, guide, responses, weights);
        double[] offsets = rows.predictor(new Predictor(0, List.of()));
        double mean = Statistics.mean(weights);
        double[] rowWeights = rows.weights();
        Arrays.setAll(weights, i -> Math.max(weights[i], LEAST_CURVATURE * mean * rowWeights[i]));
        Arrays.setAll(responses, i -> guide[i] - offsets[i] + responses[i] / weights[i]);
        Arrays.setAll(weights, i -> weights[i] / mean);
        level = Dense.dot(weights, responses) / Arrays.stream(weights).sum();
        Arrays.setAll(responses, i -> responses[i] - level);
    }

    /** Solves (K + ridge · W⁻¹) α = z, in O(n³) time. */
    public Predictor solve(double ridge) {
        double[] diagonal = new double[count];
        for (int i = 0; i < count; i++) {
            diagonal[i] = kernels[i * (count + 1)];
            kernels[i * (count + 1)] += ridge / weights[i];
        }
        double[] coefficients = new Cholesky(kernels, count, workers).solve(responses);
        IntStream.range(0, count).forEach(i -> kernels[i * (count + 1)] = diagonal[i]);
        return new Predictor(level, List.of(indices.withCurve(basis.withParameters(coefficients))));
    }
}
