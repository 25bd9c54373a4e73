package io.github.indexfit.internal.inference;

import io.github.indexfit.internal.coding.CodedModel;
import io.github.indexfit.internal.feature.Features;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.likelihood.Output;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.PrincipalAxes;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.model.SubspaceSummary;
import io.github.indexfit.internal.sample.ColumnStatistics;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.term.Predictor;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the {@link SubspaceSummary} of a model from its gradients on a sample. */
public final class ActiveSubspace {
    /** The rows are as many as these operations pay for, within limits. */
    private static final double OPERATIONS = 1e8;

    private static final int LEAST_ROWS = 500;
    private static final int MOST_ROWS = 4000;

    /** About the operations of {@link PrincipalAxes} for each entry of the gradients and each vector. */
    private static final int ITERATION_COST = 50;

    private static final int MOST_VALUES = 32;
    private static final int MOST_VECTORS = 10;

    /** An eigenvalue below this share of the trace is rounding, and its vector arbitrary. */
    private static final double ROUNDING = 1e-12;

    /** The same model, fitted on {@code rows} of the {@code allRows} that the saved one saw. */
    public record Refit(Predictor model, long rows, long allRows) {}

    private ActiveSubspace() {}

    public static SubspaceSummary of(
            Sample sample, CodedModel model, Likelihood likelihood, ColumnStatistics survey, @Nullable Refit refit) {
        Predictor predictor = model.model();
        int[] numbers = model.coding().columns().stream()
                .filter(column -> !column.isCategory())
                .mapToInt(column -> column.slots()[0])
                .toArray();
        int indices = predictor.allTerms().stream()
                .mapToInt(term -> term.curve().indices())
                .sum();
        // Without transforms, every gradient lies in the span of the indices.
        int rank = Math.min(MOST_VALUES, predictor.transforms().isEmpty() ? indices : numbers.length);
        double[] values = new double[Math.min(MOST_VALUES, numbers.length)];
        if (numbers.length == 0 || rank == 0 || Dense.length(survey.responses().deviations()) == 0) {
            return new SubspaceSummary(values, List.of(), 0, null);
        }
        List<Output> outputs = likelihood.outputs();
        double cost = outputs.size() * (2 * predictor.cost() + (double) ITERATION_COST * rank * numbers.length);
        Sample rows = sample.atMost((int) Math.max(LEAST_ROWS, Math.min(MOST_ROWS, OPERATIONS / cost)));
        double[] deviations = outputs.stream()
                .mapToDouble(output -> outputs.size() == 1
                        ? survey.deviation(survey.width()) / model.units().labelSpread()
                        : Statistics.deviation(
                                output.labelled(sample.responses()).y()))
                .toArray();
        double[] gradients = gradients(rows, predictor, outputs, numbers, deviations);
        PrincipalAxes axes = PrincipalAxes.of(gradients, numbers.length, rank);
        int found = (int) Arrays.stream(axes.values())
                .filter(value -> value > ROUNDING * axes.trace())
                .count();
        System.arraycopy(axes.values(), 0, values, 0, found);
        List<double[]> vectors = Arrays.stream(axes.vectors())
                .limit(Math.min(found, MOST_VECTORS))
                .toList();
        SubspaceSummary subspace =
                new SubspaceSummary(values, vectors, SubspaceSummary.dimension(values, axes.trace()), null);
        if (refit == null || vectors.isEmpty() || refit.rows() >= refit.allRows()) {
            return subspace;
        }
        Sample few = rows.atMost(LEAST_ROWS);
        double[] own = few.size() == rows.size() ? gradients : gradients(few, predictor, outputs, numbers, deviations);
        double[] others = gradients(few, refit.model(), outputs, numbers, deviations);
        return new SubspaceSummary(
                values,
                vectors,
                subspace.dimension(),
                SubspaceReplicates.of(subspace, own, others, refit, rows.size() * outputs.size()));
    }

    /** The gradients of each standardised output, one below the other. The root of their number turns a mean over them into a sum. */
    private static double[] gradients(
            Sample rows, Predictor predictor, List<Output> outputs, int[] numbers, double[] deviations) {
        return IntStream.range(0, outputs.size())
                .mapToObj(o -> gradients(
                        rows,
                        predictor,
                        outputs.get(o),
                        numbers,
                        deviations[o] > 0 ? Math.sqrt(outputs.size()) / deviations[o] : 0))
                .flatMapToDouble(Arrays::stream)
                .toArray();
    }

    /** One output's gradients, row-major, times this factor and the root of each row's relative weight. */
    private static double[] gradients(Sample rows, Predictor predictor, Output output, int[] numbers, double factor) {
        double[] gradients = rows.stacked(
                numbers.length,
                block -> predictor.combined(
                        output.meanSlopes(predictor.evaluate(block)),
                        one -> one.gradients(Features.of(block), block.rows(), numbers)));
        double[] weights = rows.weights();
        double mean = Statistics.mean(weights);
        for (int at = 0; at < gradients.length; at++) {
            double scaled = factor * Math.sqrt(weights[at / numbers.length] / mean) * gradients[at];
            // A given link such as a root may have no slope at one row.
            gradients[at] = Double.isFinite(scaled) ? scaled : 0;
        }
        return gradients;
    }
}
