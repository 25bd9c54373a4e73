package io.github.indexfit;

import io.github.indexfit.internal.convert.Alignment;
import io.github.indexfit.internal.convert.ArrayBlocks;
import io.github.indexfit.internal.convert.Wrappers;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Table;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.fit.Estimators;
import io.github.indexfit.internal.fit.Scoring;
import io.github.indexfit.internal.fit.Span;
import io.github.indexfit.internal.lag.Lags;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.model.FittedRange;
import io.github.indexfit.internal.model.Gradients;
import io.github.indexfit.internal.model.Intervals;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.MonotoneProgress;
import io.github.indexfit.internal.spec.Names;
import io.github.indexfit.internal.spec.Option;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * A fitted model E[y | x] = h(b + Σ g<sub>j</sub>(w<sub>j</sub>·x)), in the units of its data. The {@link Family} sets
 * h. Immutable and safe to share between threads.
 *
 * <p>A row has one value for each of {@link #featureNames}, in that order. NaN marks a gap: a model that was fitted
 * with imputation fills it, and any other predicts NaN if it uses that feature. A row of the wrong length, or with an
 * infinite value, throws {@link InvalidInputException}.
 */
public final class IndexModel {
    static {
        Wrappers.register(IndexModel.class, FittedModel.class, IndexModel::new, wrapped -> wrapped.model);
    }

    private final FittedModel model;
    private final List<String> features;
    private final Intervals intervals;

    /** The one output that predictions are of; −1 if there are several and none was chosen. */
    private final int output;

    private IndexModel(FittedModel model) {
        this(model, model.likelihood().predictors() == 1 ? 0 : -1);
    }

    private IndexModel(FittedModel model, int output) {
        this.output = output;
        this.model = model;
        this.features = model.schema().featureNames();
        this.intervals = new Intervals(model, Math.max(0, output));
    }

    static IndexModel fit(Samples samples, FitOptions options) {
        Table table = samples.table();
        FitOptions filling = table.imputes() ? options.with(Option.MISSING, "impute") : options;
        return new IndexModel(Estimators.fit(
                table.rows(Workers.of(options.threads())),
                table.schema(),
                filling.withProgress(new MonotoneProgress(options.progress()))));
    }

    /**
     * Predicts one row. Many rows are faster in one call of {@link #predict(double[][])}.
     *
     * @param row a value for each feature
     * @return the mean response: a number, a probability or a rate
     */
    public double predict(double[] row) {
        return predict(new double[][] {row})[0];
    }

    /**
     * Predicts rows with a model that has no offset.
     *
     * @param x the rows
     * @return the mean response of each row
     */
    public double[] predict(double[][] x) {
        return predict(x, noOffsets(x));
    }

    /**
     * Predicts rows, each with a known term added to its linear predictor.
     *
     * @param x the rows
     * @param offsets one finite number for each row
     * @return the mean response of each row
     */
    public double[] predict(double[][] x, double[] offsets) {
        return each(
                x,
                offsets,
                output < 0 ? model::predict : block -> model.output(output).means(model.linearPredictor(block)));
    }

    /**
     * Predicts every output of a model that has no offset.
     *
     * @param x the rows
     * @return for each row, the prediction for each of {@link #outputNames}
     */
    public double[][] predictOutputs(double[][] x) {
        return byRow(x, noOffsets(x), block -> model.predictOutputs(block).toArray(double[][]::new));
    }

    /** {@return the names of what the model predicts: its responses, or its three or more classes} */
    public List<String> outputNames() {
        return model.schema().outputNames();
    }

    /**
     * Chooses one of several responses or classes. Without that choice, {@link #predict} gives the position of the likeliest
     * class, and anything else that needs one output throws {@link InvalidInputException}.
     *
     * @param name one of {@link #outputNames}
     * @return the same model, whose predictions, intervals and gradients are those of that response or that class's probability
     */
    public IndexModel forOutput(String name) {
        return new IndexModel(model, Names.find(name, outputNames(), "The model has no output"));
    }

    private IndexModel withOneOutput() {
        if (output < 0) {
            throw new InvalidInputException(
                    "This model predicts " + Names.list(outputNames()) + ". Choose one with forOutput.");
        }
        return this;
    }

    /**
     * Gives prediction intervals, which follow the local spread and skew of the noise and are calibrated on rows that
     * the fit held out. A yes/no outcome or a count gets whole numbers. An interval widens {@linkplain #outside outside}
     * the fitted range, and at an {@linkplain #averageRow average level}. A model from release 0.1.0 keeps its intervals.
     *
     * @param x the rows
     * @param level the share of new responses to cover, between 0 and 1
     * @return for each row, its lower and its upper end
     * @throws InvalidInputException if the fit held out no rows, or had too few for that level
     */
    public double[][] intervals(double[][] x, double level) {
        return intervals(x, noOffsets(x), level);
    }

    /**
     * Gives {@linkplain #intervals(double[][], double) prediction intervals} for rows with offsets.
     *
     * @param x the rows
     * @param offsets one finite number for each row
     * @param level the share of new responses to cover, between 0 and 1
     * @return for each row, its lower and its upper end
     */
    public double[][] intervals(double[][] x, double[] offsets, double level) {
        return byRow(x, offsets, withOneOutput().intervals.forResponse(level));
    }

    /**
     * Gives confidence intervals for the mean response: the number, the probability or the rate that {@link #predict}
     * estimates. They come from the covariance of the parameters, and widen outside the fitted range.
     *
     * @param x the rows
     * @param level the confidence level, between 0 and 1
     * @return for each row, its lower and its upper end
     * @throws InvalidInputException if the model has no covariance, as one from release 0.1.0 or a paper's method has not
     */
    public double[][] confidenceIntervals(double[][] x, double level) {
        return confidenceIntervals(x, noOffsets(x), level);
    }

    /**
     * Gives {@linkplain #confidenceIntervals(double[][], double) confidence intervals} for rows with offsets.
     *
     * @param x the rows
     * @param offsets one finite number for each row
     * @param level the confidence level, between 0 and 1
     * @return for each row, its lower and its upper end
     */
    public double[][] confidenceIntervals(double[][] x, double[] offsets, double level) {
        return byRow(x, offsets, withOneOutput().intervals.forMean(level));
    }

    /**
     * Differentiates the prediction of a model that has no offset. The derivatives are exact, so they are 0 where the model
     * holds a feature within its fitted range.
     *
     * @param x the rows
     * @return for each row, the derivative of its mean response by each feature; NaN for a level of a category, and in a gap
     */
    public double[][] gradients(double[][] x) {
        return gradients(x, noOffsets(x));
    }

    /**
     * Gives {@linkplain #gradients(double[][]) gradients} for rows with offsets.
     *
     * @param x the rows
     * @param offsets one finite number for each row
     * @return for each row, the derivative of its mean response by each feature
     */
    public double[][] gradients(double[][] x, double[] offsets) {
        Gradients gradients = new Gradients(model, withOneOutput().output);
        return byRow(x, offsets, block -> {
            double[][] all = new double[features.size()][];
            Arrays.fill(all, Dense.filled(block.rows(), Double.NaN));
            double[][] numeric = gradients.of(block);
            for (int k = 0; k < numeric.length; k++) {
                all[gradients.features()[k]] = numeric[k];
            }
            return all;
        });
    }

    /**
     * Measures extrapolation. A model from release 0.1.0 knows the ranges of its indices alone.
     *
     * @param x the rows
     * @return for each row, how far its furthest feature or index lies beyond its fitted range, in widths of that range;
     *     0 inside
     */
    public double[] outside(double[][] x) {
        return each(x, new double[x.length], new FittedRange(model)::outside);
    }

    /**
     * Gives each feature's mean over the fitted rows. For a level that the model never saw, copy its column's entries
     * into the row: that is an average level, and intervals then allow for the spread between levels.
     *
     * @return a value for each feature
     * @throws InvalidInputException if the model comes from release 0.1.0, and does not hold the means
     */
    public double[] averageRow() {
        double[] means = model.averageRow();
        if (means == null) {
            throw new InvalidInputException(
                    "This model does not record its features' means. Fit it again with this version.");
        }
        return means.clone();
    }

    /**
     * Turns one series into the rows that a model with {@linkplain Samples#withLags lags} takes.
     *
     * @param series in order of time, each row's features without their lags; and last the response, if that has lags
     * @return a row for each; the first ones, which too few came before, are all NaN
     */
    public double[][] lagged(double[][] series) {
        Lags lags = new Lags(model.schema());
        int width = lags.series().featureNames().size();
        Lags.Window window = lags.window();
        double[][] rows = new double[series.length][];
        for (int i = 0; i < rows.length; i++) {
            if (series[i].length != width + (lags.hasHistory() ? 1 : 0)) {
                throw new InvalidInputException("series[" + i + "] has " + series[i].length
                        + " values, but the model's series has " + width + " features"
                        + (lags.hasHistory() ? " and then the response" : "") + ". Give one value for each.");
            }
            Block row = Block.of(i, 1, width, series[i], new double[] {lags.hasHistory() ? series[i][width] : 0});
            rows[i] = window.add(row, 0) ? window.features().clone() : Dense.filled(features.size(), Double.NaN);
        }
        return rows;
    }

    /**
     * Projects rows on the terms' directions.
     *
     * @param x the rows
     * @return for each row, w·x for each of {@link #terms}
     */
    public double[][] indices(double[][] x) {
        int terms = model.indices().size();
        double[][] indices = new double[x.length][terms];
        for (int from = 0; from < x.length; from += Block.capacity(features.size())) {
            Block block = model.filled(block(x, from));
            for (int j = 0; j < terms; j++) {
                double[] z = model.index(j, block);
                for (int i = 0; i < block.rows(); i++) {
                    indices[from + i][j] = z[i];
                }
            }
        }
        return indices;
    }

    /**
     * Applies the model's transforms. The weights of its {@link #terms} multiply the results.
     *
     * @param row a value for each feature
     * @return the row with each transformed feature replaced; a copy of it if the model has no transforms
     */
    public double[] transformed(double[] row) {
        return model.predictor()
                .read(
                        Dense.range(features.size()),
                        block(new double[][] {row}, 0).x());
    }

    /**
     * Scores the model on labelled rows. Columns and levels are matched by name; features that were never named are
     * taken in order.
     *
     * @param samples the rows, with offsets if the model has them
     * @return the scores
     * @throws InvalidInputException if the samples lack a column, have a level that the model never saw, a gap that it
     *     cannot fill, or a response outside its family
     */
    public Metrics score(Samples samples) {
        return new Metrics(Scoring.of(model, Alignment.of(samples.table(), model, Workers.of(0))));
    }

    /** {@return orthonormal rows that span the weights of all terms but the linear part, in the features' units; see {@link FitSummary#subspace} for dimensions} */
    public double[][] basis() {
        return Span.basis(model);
    }

    /** {@return the terms, with any separate linear part among them: one for each index of a joint link, and none for a mix of models} */
    public List<Term> terms() {
        List<Term> terms = new ArrayList<>();
        for (int j = 0; j < model.indices().size(); j++) {
            terms.add(new Term(model.indices().get(j), model.summary().terms().get(j), features.size()));
        }
        return List.copyOf(terms);
    }

    /** {@return the constant b; NaN if there are several {@link #intercepts}} */
    public double intercept() {
        return intercepts().length == 1 ? intercepts()[0] : Double.NaN;
    }

    /** {@return the constant of each linear predictor: of each standardised response, or of each class's log odds against the first} */
    public double[] intercepts() {
        return model.predictor().intercepts().clone();
    }

    /** {@return the kind of response} */
    public Family family() {
        return model.family();
    }

    /** {@return the features in order; a categorical column gives {@code column=level} for each level but the first} */
    public List<String> featureNames() {
        return features;
    }

    /** {@return the name of the response} */
    public String targetName() {
        return model.schema().target().name();
    }

    /** {@return whether the model was fitted with offsets, and so needs them to predict} */
    public boolean hasOffset() {
        return model.schema().offset() != null;
    }

    /** {@return how the fit went} */
    public FitSummary summary() {
        return new FitSummary(model.summary(), model.schema());
    }

    @Override
    public String toString() {
        return "IndexModel[" + model.indices().size() + " terms, " + features.size() + " features, target "
                + targetName() + "]";
    }

    private Block block(double[][] x, int from) {
        Block block = ArrayBlocks.block(x, from, features.size());
        ArrayBlocks.checkFeatures(block, true);
        return block;
    }

    private double[] noOffsets(double[][] x) {
        if (hasOffset()) {
            throw new InvalidInputException("This model was fitted with the offset \""
                    + model.schema().offset() + "\". Pass an offset for each row too.");
        }
        return new double[x.length];
    }

    private double[] each(double[][] x, double[] offsets, Function<Block, double[]> figure) {
        double[] checked = ArrayBlocks.finiteColumn("offsets", offsets, x.length);
        double[] figures = new double[x.length];
        for (int from = 0; from < x.length; from += Block.capacity(features.size())) {
            Block block = ArrayBlocks.withOffsets(block(x, from), checked);
            System.arraycopy(figure.apply(block), 0, figures, from, block.rows());
        }
        return figures;
    }

    /** For a rule that gives a block's figures column by column. */
    private double[][] byRow(double[][] x, double[] offsets, Function<Block, double[][]> rule) {
        double[] checked = ArrayBlocks.finiteColumn("offsets", offsets, x.length);
        double[][] figures = new double[x.length][];
        for (int from = 0; from < x.length; from += Block.capacity(features.size())) {
            Block block = ArrayBlocks.withOffsets(block(x, from), checked);
            double[][] columns = rule.apply(block);
            for (int i = 0; i < block.rows(); i++) {
                figures[from + i] = new double[columns.length];
                for (int k = 0; k < columns.length; k++) {
                    figures[from + i][k] = columns[k][i];
                }
            }
        }
        return figures;
    }
}
