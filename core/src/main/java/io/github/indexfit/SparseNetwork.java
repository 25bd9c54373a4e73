package io.github.indexfit;

import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.spec.Option;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ObjDoubleConsumer;

/**
 * Fits a network with one hidden layer and prunes it. Pruned weights and dead neurons leave the model. Where many
 * features each matter a little, weights are shrunken and only those that are worth almost nothing go.
 *
 * <pre>{@code IndexModel model = SparseNetwork.defaults().withKeep(40).fit(samples);}</pre>
 *
 * <p>Immutable and safe to share between threads. A bad value throws {@link InvalidInputException} at once, and
 * options that conflict throw it from {@link #fit}.
 */
public final class SparseNetwork {
    private final FitOptions options;

    private SparseNetwork(FitOptions options) {
        this.options = options;
    }

    /** {@return the estimator with every option at its default} */
    public static SparseNetwork defaults() {
        return new SparseNetwork(FitOptions.defaults().with(Option.MODEL, ModelKind.NETWORK));
    }

    /**
     * Fits a model. On one machine, the same samples and options give the same numbers.
     *
     * @param samples the rows to learn from
     * @return the model, whose {@link IndexModel#summary} holds any warnings
     * @throws java.util.concurrent.CancellationException if the calling thread is interrupted; its status is kept
     */
    public IndexModel fit(Samples samples) {
        return IndexModel.fit(samples, options);
    }

    /**
     * Fits a model without each fold in turn, and scores it on that fold. Groups and copies stay in one fold.
     *
     * @param samples the rows to learn from and to score
     * @param folds from 2 to 1000; the command line takes 5
     * @return the scores, beside those of a linear model
     * @throws java.util.concurrent.CancellationException if the calling thread is interrupted; its status is kept
     */
    public CrossValidationScores crossValidate(Samples samples, int folds) {
        return CrossValidationScores.of(samples, options, folds);
    }

    /**
     * Fixes the number of neurons, which by default is chosen from the data.
     *
     * @param count at least 1
     * @return the changed estimator
     */
    public SparseNetwork withTerms(int count) {
        return new SparseNetwork(options.with(Option.TERMS, count));
    }

    /**
     * Sets the neurons' activation.
     *
     * @param activation a given link; relu by default
     * @return the changed estimator
     */
    public SparseNetwork withLink(Link activation) {
        return new SparseNetwork(options.with(Option.LINK, activation));
    }

    /**
     * Fixes how many of the neurons' weights survive pruning, which by default is chosen from the data.
     *
     * @param weights at least the number of neurons
     * @return the changed estimator
     */
    public SparseNetwork withKeep(int weights) {
        return new SparseNetwork(options.with(Option.KEEP, weights));
    }

    /** {@return the estimator with pruning turned off} */
    public SparseNetwork withKeepAll() {
        return new SparseNetwork(options.with(Option.KEEP, "all"));
    }

    /**
     * Always prunes, even where shrinking all weights would predict better.
     *
     * @param sparse false by default
     * @return the changed estimator
     */
    public SparseNetwork withSparse(boolean sparse) {
        return new SparseNetwork(options.with(Option.SPARSE, sparse));
    }

    /**
     * Says which weights may differ from 0, and so fixes the number of neurons.
     *
     * @param mask a row for each neuron and a column for each feature, true where the weight is free
     * @return the changed estimator
     */
    public SparseNetwork withMask(boolean[][] mask) {
        return new SparseNetwork(options.with(Option.MASK, mask));
    }

    /**
     * Sets the kind of response.
     *
     * @param family {@link Family#GAUSSIAN} by default
     * @return the changed estimator
     */
    public SparseNetwork withFamily(Family family) {
        return new SparseNetwork(options.with(Option.FAMILY, family));
    }

    /**
     * For {@link Family#TWEEDIE}: sets the power p of the variance φ μ<sup>p</sup>.
     *
     * @param power above 1 and below 2; 1.5 by default
     * @return the changed estimator
     */
    public SparseNetwork withPower(double power) {
        return new SparseNetwork(options.with(Option.POWER, power));
    }

    /**
     * For {@link Family#QUANTILE}: sets the level.
     *
     * @param level above 0 and below 1; 0.5, the median, by default
     * @return the changed estimator
     */
    public SparseNetwork withQuantile(double level) {
        return new SparseNetwork(options.with(Option.QUANTILE, level));
    }

    /**
     * Chooses the algorithm. The published one fits exactly the mean of neurons relu(w·x), and needs their number.
     *
     * @param method {@link FitMethod#AUTO} by default
     * @return the changed estimator
     */
    public SparseNetwork withMethod(FitMethod method) {
        return new SparseNetwork(options.with(Option.METHOD, method));
    }

    /**
     * Discounts outlying responses, and rows with outlying features. It applies to {@link Family#GAUSSIAN}.
     *
     * @param robust false by default
     * @return the changed estimator
     */
    public SparseNetwork withRobust(boolean robust) {
        return new SparseNetwork(options.with(Option.ROBUST, robust));
    }

    /**
     * Makes the model partially linear.
     *
     * @param columns the columns that enter through a separate linear part, and through no other term
     * @return the changed estimator
     */
    public SparseNetwork withLinear(List<String> columns) {
        return new SparseNetwork(options.with(Option.LINEAR, columns));
    }

    /**
     * Says whether weights are shrunk by a penalty that is learned from the data.
     *
     * @param shrink true by default
     * @return the changed estimator
     */
    public SparseNetwork withShrink(boolean shrink) {
        return new SparseNetwork(options.with(Option.SHRINK, shrink ? "auto" : "none"));
    }

    /**
     * Passes each numeric column through a learned curve before it enters an index. A curve stays straight unless the data
     * asks otherwise.
     *
     * @param learn false by default
     * @return the changed estimator
     */
    public SparseNetwork withTransforms(boolean learn) {
        return new SparseNetwork(options.with(Option.TRANSFORM, learn ? "learn" : "none"));
    }

    /**
     * Lays the numeric columns on a grid, and gives each index's weights a smooth prior whose length scales are learned.
     * Columns of {@link #withLinear} and {@link #withSmooth} are not on it.
     *
     * @param sizes the cells along each of up to four axes, with the last axis fastest; none for no grid
     * @return the changed estimator
     */
    public SparseNetwork withShape(int... sizes) {
        return new SparseNetwork(options.withShape(sizes));
    }

    /**
     * Gives columns additive curves.
     *
     * @param columns numeric columns, each of which gets a curve of its own and enters no index
     * @return the changed estimator
     */
    public SparseNetwork withSmooth(List<String> columns) {
        return new SparseNetwork(options.with(Option.SMOOTH, columns));
    }

    /**
     * Sets the level from which a category's effects are measured. It changes no prediction.
     *
     * @param column a categorical column; the other columns keep their references
     * @param level one of its levels; by default the first
     * @return the changed estimator
     */
    public SparseNetwork withReference(String column, String level) {
        return new SparseNetwork(options.withReference(column, level));
    }

    /**
     * Says that the rows are a series, in order. Folds are then runs of rows, and standard errors allow for dependence
     * between neighbours.
     *
     * @param contiguous false by default
     * @return the changed estimator
     */
    public SparseNetwork withContiguous(boolean contiguous) {
        return new SparseNetwork(options.with(Option.CONTIGUOUS, contiguous));
    }

    /**
     * Sets the seed of random starts and splits.
     *
     * @param seed 0 by default
     * @return the changed estimator
     */
    public SparseNetwork withSeed(long seed) {
        return new SparseNetwork(options.with(Option.SEED, seed));
    }

    /**
     * Limits the threads of a fit, which changes no bit of its result.
     *
     * @param threads at least 1; one for each core by default
     * @return the changed estimator
     */
    public SparseNetwork withThreads(int threads) {
        return new SparseNetwork(options.with(Option.THREADS, threads));
    }

    /**
     * For {@link FitMethod#PAPER}: sets the heavy ball's β.
     *
     * @param beta from 0, for plain descent, up to but not including 1; 0.5 by default
     * @return the changed estimator
     */
    public SparseNetwork withMomentum(double beta) {
        return new SparseNetwork(options.with(Option.MOMENTUM, beta));
    }

    /**
     * For {@link FitMethod#PAPER}: prunes by magnitude at once.
     *
     * @param oneShot false by default, for pruning in rounds
     * @return the changed estimator
     */
    public SparseNetwork withOneShotPruning(boolean oneShot) {
        return new SparseNetwork(options.with(Option.PRUNING, oneShot ? "one-shot" : "iterative"));
    }

    /**
     * For {@link FitMethod#PAPER}: retrains a pruned network from its original weights, as a lottery ticket.
     *
     * @param rewind false by default, for retraining from the trained weights
     * @return the changed estimator
     */
    public SparseNetwork withRewind(boolean rewind) {
        return new SparseNetwork(options.with(Option.REWIND, rewind));
    }

    /**
     * For {@link FitMethod#PAPER}: takes each step on a fresh subset of the rows, as the proof does.
     *
     * @param fresh false by default, for steps on all rows
     * @return the changed estimator
     */
    public SparseNetwork withFreshBatches(boolean fresh) {
        return new SparseNetwork(options.with(Option.FRESH_BATCHES, fresh));
    }

    /**
     * For {@link FitMethod#PAPER}: starts the descent from these weights, in place of the moments.
     *
     * @param weights a row for each neuron and a column for each feature; those outside a mask are ignored
     * @return the changed estimator
     */
    public SparseNetwork withStart(double[][] weights) {
        return new SparseNetwork(options.with(Option.START, weights));
    }

    /**
     * For {@link FitMethod#PAPER}: starts the descent from random weights, drawn from the seed.
     *
     * @return the changed estimator
     */
    public SparseNetwork withRandomStart() {
        return new SparseNetwork(options.with(Option.START, "random"));
    }

    /**
     * For {@link FitMethod#PAPER}: takes exactly this many steps in each training.
     *
     * @param steps 0 for the start alone; by default, until the descent settles
     * @return the changed estimator
     */
    public SparseNetwork withSteps(int steps) {
        return new SparseNetwork(options.with(Option.STEPS, steps));
    }

    /**
     * For {@link FitMethod#PAPER}: sets a constant step size.
     *
     * @param eta the factor of the gradient; by default twice the number of neurons, halved when the loss stalls
     * @return the changed estimator
     */
    public SparseNetwork withStepSize(double eta) {
        return new SparseNetwork(options.with(Option.STEP_SIZE, eta));
    }

    /**
     * For {@link FitMethod#PAPER}: shows every iterate. That changes no result, but may cost a pass a step.
     *
     * @param listener called in order, on the thread that called the fit
     * @return the changed estimator
     */
    public SparseNetwork withTrace(Consumer<Iterate> listener) {
        return new SparseNetwork(options.withTrace(Iterate.heardBy(listener)));
    }

    /**
     * Follows each fit. Within a fit, calls never overlap, but may come from its worker threads. If the listener throws,
     * the fit ends with that exception.
     *
     * @param listener takes a description of the stage, and a rough fraction of the fit that never falls and ends at 1
     * @return the changed estimator
     */
    public SparseNetwork withProgress(ObjDoubleConsumer<String> listener) {
        return new SparseNetwork(options.withProgress(listener::accept));
    }

    @Override
    public String toString() {
        return "SparseNetwork" + options.describe();
    }
}
