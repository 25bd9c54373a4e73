package io.github.indexfit.internal.model;

import io.github.indexfit.Family;
import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.feature.FeatureColumns;
import io.github.indexfit.internal.feature.Features;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.likelihood.Likelihoods;
import io.github.indexfit.internal.likelihood.Output;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.spec.Names;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.internal.term.Transform;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Everything in a model file: E[y | x] = h(offset + η(x)), in the file's own units, with weights of length 1.
 *
 * @param imputation null unless gaps were imputed
 * @param options the options of the fit that differ from the defaults, by name, as a record of its origin
 */
public record FittedModel(
        ModelKind kind,
        Likelihood likelihood,
        Schema schema,
        @Nullable Imputation imputation,
        Predictor predictor,
        Calibration calibration,
        Summary summary,
        Map<String, String> options)
        implements Serializable {

    /** For a family with its usual parameters. */
    public FittedModel(
            ModelKind kind,
            Family family,
            Schema schema,
            @Nullable Imputation imputation,
            Predictor predictor,
            Calibration calibration,
            Summary summary,
            Map<String, String> options) {
        this(kind, Likelihoods.of(family, schema), schema, imputation, predictor, calibration, summary, options);
    }

    /** A term for each index, in the order of the summary's. */
    public List<IndexTerm> indices() {
        return predictor.indices();
    }

    public Family family() {
        return likelihood.family();
    }

    /** For each of the table's features, the value that stands in for a gap; null unless gaps were imputed. */
    public double @Nullable [] fills() {
        return imputation == null ? null : imputation.fills();
    }

    /** The mean of each of the table's features, which for a category is an average level; null if the file lacks them. */
    public double @Nullable [] averageRow() {
        double[] means = summary.inference().featureMeans();
        return means.length > 0 ? means : fills();
    }

    /** A name for each feature that a term's support can hold: the table's, and then column=(missing) for each gap indicator. */
    public List<String> inputNames() {
        List<String> names = new ArrayList<>(schema.featureNames());
        FeatureColumns columns = new FeatureColumns(schema);
        for (int feature : imputation == null ? new int[0] : imputation.indicated()) {
            names.add(schema.columns().get(columns.columnOf(feature)).name() + "=" + Imputation.MISSING);
        }
        return names;
    }

    /** The model for rows that have no gap, on the table's own features. */
    public Predictor withoutGapIndicators() {
        int width = schema.featureNames().size();
        return predictor.withTerms(predictor.terms().stream()
                .map(term -> term.withSupport(
                        Arrays.stream(term.support()).filter(k -> k < width).toArray()))
                .toList());
    }

    /** The block as the terms read it: with its gaps filled and indicated, if this model imputes. */
    public Block filled(Block block) {
        return imputation == null ? block : imputation.apply(block);
    }

    /** The rows as the terms read them. */
    public Rows filled(Rows rows) {
        return imputation == null ? rows : imputation.view(rows);
    }

    /** A function that gives the standard error of an output's predictor in each row; empty if the model has no covariance. Keep it for many blocks. */
    public Optional<Function<Block, double[]>> predictorErrors(int output) {
        return Optional.ofNullable(summary.inference().parameters())
                .map(parameters -> parameters.errors(predictor, output(output)).<Block>compose(this::filled));
    }

    /** η plus the offset for each row. A gap that is not filled gives NaN if a term uses its feature. */
    public double[] linearPredictor(Block block) {
        return predictor.evaluate(filled(block));
    }

    /** One of the numbers that it predicts, in the order of {@link Schema#outputNames}. */
    public Output output(int position) {
        return likelihood.outputs().get(position);
    }

    /** For each output, the prediction in each row. Labels are not read. */
    public List<double[]> predictOutputs(Block block) {
        double[] eta = linearPredictor(block);
        return likelihood.outputs().stream().map(output -> output.means(eta)).toList();
    }

    /**
     * The one prediction for each row: its mean or quantile, or the position of its likeliest class. Labels are not read.
     *
     * @throws InvalidInputException if the model has several responses
     */
    public double[] predict(Block block) {
        if (!schema.otherTargets().isEmpty()) {
            throw new InvalidInputException("This model predicts " + Names.list(schema.outputNames())
                    + ". Use predictOutputs, or choose one with forOutput.");
        }
        List<double[]> outputs = predictOutputs(block);
        return outputs.size() == 1
                ? outputs.get(0)
                : IntStream.range(0, block.rows())
                        .mapToDouble(i -> Double.isNaN(outputs.get(0)[i]) ? Double.NaN : Output.likeliest(outputs, i))
                        .toArray();
    }

    /** The names of the linear predictors: the responses, or every class but the first. */
    public List<String> predictorNames() {
        List<String> names = schema.outputNames();
        return names.subList(names.size() - likelihood.predictors(), names.size());
    }

    /** One index w·x for each row, with x transformed if the model does that. */
    public double[] index(int term, Block block) {
        double[] z = new double[block.rows()];
        indices().get(term).project(predictor.read(Features.of(filled(block)), 0, block.rows()), 0, block.rows(), z);
        return z;
    }

    /** The name of the predictor that a term of a linear part belongs to; empty if the model has one. */
    public Optional<String> owner(IndexTerm line) {
        return line.loadings().length == 0
                ? Optional.empty()
                : Optional.of(predictorNames().get(Dense.largest(line.loadings(), 1)[0]));
    }

    /** The input of a straight term that is an additive curve: its one feature has a learned transform. */
    public Optional<String> curvedInput(IndexTerm term) {
        Transform transform =
                term.curve().isLinear() && term.support().length == 1 ? predictor.transformOf(term.support()[0]) : null;
        return transform == null || transform.isClamp()
                ? Optional.empty()
                : Optional.of(inputNames().get(transform.feature()));
    }
}
