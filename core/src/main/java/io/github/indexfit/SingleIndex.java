package io.github.indexfit;

import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.spec.Option;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ObjDoubleConsumer;

/**
 * Fits E[y | x] = h(b + g(w·x)), with one direction w and a link g that is given or learned.
 *
 * <pre>{@code IndexModel model = SingleIndex.defaults().withLink(Link.monotone()).fit(samples);}</pre>
 *
 * <p>Immutable and safe to share between threads. A bad value throws {@link InvalidInputException} at once, and
 * options that conflict throw it from {@link #fit}.
 */
public final class SingleIndex {
    private final FitOptions options;

    private SingleIndex(FitOptions options) {
        this.options = options;
    }

    /** {@return the estimator with every option at its default} */
    public static SingleIndex defaults() {
        return new SingleIndex(FitOptions.defaults().with(Option.MODEL, ModelKind.SINGLE));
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
     * Says what is known about g.
     *
     * @param link {@link Link#learned} by default
     * @return the changed estimator
     */
    public SingleIndex withLink(Link link) {
        return new SingleIndex(options.with(Option.LINK, link));
    }

    /**
     * Sets the kind of response.
     *
     * @param family {@link Family#GAUSSIAN} by default
     * @return the changed estimator
     */
    public SingleIndex withFamily(Family family) {
        return new SingleIndex(options.with(Option.FAMILY, family));
    }

    /**
     * For {@link Family#TWEEDIE}: sets the power p of the variance φ μ<sup>p</sup>.
     *
     * @param power above 1 and below 2; 1.5 by default
     * @return the changed estimator
     */
    public SingleIndex withPower(double power) {
        return new SingleIndex(options.with(Option.POWER, power));
    }

    /**
     * For {@link Family#QUANTILE}: sets the level.
     *
     * @param level above 0 and below 1; 0.5, the median, by default
     * @return the changed estimator
     */
    public SingleIndex withQuantile(double level) {
        return new SingleIndex(options.with(Option.QUANTILE, level));
    }

    /**
     * Chooses the algorithm. The published one fits exactly g(w·x) with a unit w, and needs a given link.
     *
     * @param method {@link FitMethod#AUTO} by default
     * @return the changed estimator
     */
    public SingleIndex withMethod(FitMethod method) {
        return new SingleIndex(options.with(Option.METHOD, method));
    }

    /**
     * Selects features: the others get a weight of exactly 0.
     *
     * @param sparse false by default
     * @return the changed estimator
     */
    public SingleIndex withSparse(boolean sparse) {
        return new SingleIndex(options.with(Option.SPARSE, sparse));
    }

    /**
     * Discounts outlying responses, and rows with outlying features. It applies to {@link Family#GAUSSIAN}.
     *
     * @param robust false by default
     * @return the changed estimator
     */
    public SingleIndex withRobust(boolean robust) {
        return new SingleIndex(options.with(Option.ROBUST, robust));
    }

    /**
     * Makes the model partially linear.
     *
     * @param columns the columns that enter through a separate linear part, and through no other term
     * @return the changed estimator
     */
    public SingleIndex withLinear(List<String> columns) {
        return new SingleIndex(options.with(Option.LINEAR, columns));
    }

    /**
     * Says whether weights are shrunk by a penalty that is learned from the data. Without it, the link
     * {@code z} gives the plain generalised linear model.
     *
     * @param shrink true by default
     * @return the changed estimator
     */
    public SingleIndex withShrink(boolean shrink) {
        return new SingleIndex(options.with(Option.SHRINK, shrink ? "auto" : "none"));
    }

    /**
     * Passes each numeric column through a learned curve before it enters an index. A curve stays straight unless the data
     * asks otherwise.
     *
     * @param learn false by default
     * @return the changed estimator
     */
    public SingleIndex withTransforms(boolean learn) {
        return new SingleIndex(options.with(Option.TRANSFORM, learn ? "learn" : "none"));
    }

    /**
     * Lays the numeric columns on a grid, and gives each index's weights a smooth prior whose length scales are learned.
     * Columns of {@link #withLinear} and {@link #withSmooth} are not on it.
     *
     * @param sizes the cells along each of up to four axes, with the last axis fastest; none for no grid
     * @return the changed estimator
     */
    public SingleIndex withShape(int... sizes) {
        return new SingleIndex(options.withShape(sizes));
    }

    /**
     * Gives columns additive curves.
     *
     * @param columns numeric columns, each of which gets a curve of its own and enters no index
     * @return the changed estimator
     */
    public SingleIndex withSmooth(List<String> columns) {
        return new SingleIndex(options.with(Option.SMOOTH, columns));
    }

    /**
     * Sets the level from which a category's effects are measured. It changes no prediction.
     *
     * @param column a categorical column; the other columns keep their references
     * @param level one of its levels; by default the first
     * @return the changed estimator
     */
    public SingleIndex withReference(String column, String level) {
        return new SingleIndex(options.withReference(column, level));
    }

    /**
     * Says that the rows are a series, in order. Folds are then runs of rows, and standard errors allow for dependence
     * between neighbours.
     *
     * @param contiguous false by default
     * @return the changed estimator
     */
    public SingleIndex withContiguous(boolean contiguous) {
        return new SingleIndex(options.with(Option.CONTIGUOUS, contiguous));
    }

    /**
     * Sets the seed of random starts and splits.
     *
     * @param seed 0 by default
     * @return the changed estimator
     */
    public SingleIndex withSeed(long seed) {
        return new SingleIndex(options.with(Option.SEED, seed));
    }

    /**
     * Limits the threads of a fit, which changes no bit of its result.
     *
     * @param threads at least 1; one for each core by default
     * @return the changed estimator
     */
    public SingleIndex withThreads(int threads) {
        return new SingleIndex(options.with(Option.THREADS, threads));
    }

    /**
     * For {@link FitMethod#PAPER}: takes each step on a fresh subset of the rows, as the proof does.
     *
     * @param fresh false by default, for steps on all rows
     * @return the changed estimator
     */
    public SingleIndex withFreshBatches(boolean fresh) {
        return new SingleIndex(options.with(Option.FRESH_BATCHES, fresh));
    }

    /**
     * For {@link FitMethod#PAPER}: sets the degree of the Chow tensor and of the truncated loss.
     *
     * @param degree from 1 to 6; the link's information exponent by default
     * @return the changed estimator
     */
    public SingleIndex withDegree(int degree) {
        return new SingleIndex(options.with(Option.DEGREE, degree));
    }

    /**
     * For {@link FitMethod#PAPER}: starts the descent from these weights, in place of tensor PCA.
     *
     * @param weights one for each feature; only their direction counts
     * @return the changed estimator
     */
    public SingleIndex withStart(double[] weights) {
        return new SingleIndex(options.with(Option.START, new double[][] {weights}));
    }

    /**
     * For {@link FitMethod#PAPER}: starts the descent from random weights, drawn from the seed.
     *
     * @return the changed estimator
     */
    public SingleIndex withRandomStart() {
        return new SingleIndex(options.with(Option.START, "random"));
    }

    /**
     * For {@link FitMethod#PAPER}: takes exactly this many steps.
     *
     * @param steps 0 for the start alone; by default, until the descent settles
     * @return the changed estimator
     */
    public SingleIndex withSteps(int steps) {
        return new SingleIndex(options.with(Option.STEPS, steps));
    }

    /**
     * For {@link FitMethod#PAPER}: sets a constant step size.
     *
     * @param eta the factor of the gradient; 1 / (4k|c|) by default, for the degree k and its coefficient c
     * @return the changed estimator
     */
    public SingleIndex withStepSize(double eta) {
        return new SingleIndex(options.with(Option.STEP_SIZE, eta));
    }

    /**
     * For {@link FitMethod#PAPER}: shows every iterate. That changes no result, but may cost a pass a step.
     *
     * @param listener called in order, on the thread that called the fit
     * @return the changed estimator
     */
    public SingleIndex withTrace(Consumer<Iterate> listener) {
        return new SingleIndex(options.withTrace(Iterate.heardBy(listener)));
    }

    /**
     * Follows each fit. Within a fit, calls never overlap, but may come from its worker threads. If the listener throws,
     * the fit ends with that exception.
     *
     * @param listener takes a description of the stage, and a rough fraction of the fit that never falls and ends at 1
     * @return the changed estimator
     */
    public SingleIndex withProgress(ObjDoubleConsumer<String> listener) {
        return new SingleIndex(options.withProgress(listener::accept));
    }

    @Override
    public String toString() {
        return "SingleIndex" + options.describe();
    }
}
