package io.github.indexfit;

import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.spec.Option;
import java.util.List;
import java.util.function.ObjDoubleConsumer;

/**
 * Fits E[y | x] = h(b + Σ g<sub>j</sub>(w<sub>j</sub>·x)) with learned links. Terms come in order of importance.
 *
 * <pre>{@code IndexModel model = MultiIndex.defaults().withTerms(2).fit(samples);}</pre>
 *
 * <p>Immutable and safe to share between threads. A bad value throws {@link InvalidInputException} at once, and
 * options that conflict throw it from {@link #fit}.
 */
public final class MultiIndex {
    private final FitOptions options;

    private MultiIndex(FitOptions options) {
        this.options = options;
    }

    /** {@return the estimator with every option at its default} */
    public static MultiIndex defaults() {
        return new MultiIndex(FitOptions.defaults().with(Option.MODEL, ModelKind.MULTI));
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
     * Fixes the number of indices, which by default is chosen from the data.
     *
     * @param count at least 1
     * @return the changed estimator
     */
    public MultiIndex withTerms(int count) {
        return new MultiIndex(options.with(Option.TERMS, count));
    }

    /**
     * Says whether the indices have a link each, or one together.
     *
     * @param link {@link Link#learned}, the default, {@link Link#monotone} or {@link Link#joint}
     * @return the changed estimator
     */
    public MultiIndex withLink(Link link) {
        return new MultiIndex(options.with(Option.LINK, link));
    }

    /**
     * Sets the kind of response.
     *
     * @param family {@link Family#GAUSSIAN} by default
     * @return the changed estimator
     */
    public MultiIndex withFamily(Family family) {
        return new MultiIndex(options.with(Option.FAMILY, family));
    }

    /**
     * For {@link Family#TWEEDIE}: sets the power p of the variance φ μ<sup>p</sup>.
     *
     * @param power above 1 and below 2; 1.5 by default
     * @return the changed estimator
     */
    public MultiIndex withPower(double power) {
        return new MultiIndex(options.with(Option.POWER, power));
    }

    /**
     * For {@link Family#QUANTILE}: sets the level.
     *
     * @param level above 0 and below 1; 0.5, the median, by default
     * @return the changed estimator
     */
    public MultiIndex withQuantile(double level) {
        return new MultiIndex(options.with(Option.QUANTILE, level));
    }

    /**
     * Selects features: the others get a weight of exactly 0.
     *
     * @param sparse false by default
     * @return the changed estimator
     */
    public MultiIndex withSparse(boolean sparse) {
        return new MultiIndex(options.with(Option.SPARSE, sparse));
    }

    /**
     * Discounts outlying responses, and rows with outlying features. It applies to {@link Family#GAUSSIAN}.
     *
     * @param robust false by default
     * @return the changed estimator
     */
    public MultiIndex withRobust(boolean robust) {
        return new MultiIndex(options.with(Option.ROBUST, robust));
    }

    /**
     * Makes the model partially linear.
     *
     * @param columns the columns that enter through a separate linear part, and through no other term
     * @return the changed estimator
     */
    public MultiIndex withLinear(List<String> columns) {
        return new MultiIndex(options.with(Option.LINEAR, columns));
    }

    /**
     * Says whether weights are shrunk by a penalty that is learned from the data.
     *
     * @param shrink true by default
     * @return the changed estimator
     */
    public MultiIndex withShrink(boolean shrink) {
        return new MultiIndex(options.with(Option.SHRINK, shrink ? "auto" : "none"));
    }

    /**
     * Passes each numeric column through a learned curve before it enters an index. A curve stays straight unless the data
     * asks otherwise.
     *
     * @param learn false by default
     * @return the changed estimator
     */
    public MultiIndex withTransforms(boolean learn) {
        return new MultiIndex(options.with(Option.TRANSFORM, learn ? "learn" : "none"));
    }

    /**
     * Lays the numeric columns on a grid, and gives each index's weights a smooth prior whose length scales are learned.
     * Columns of {@link #withLinear} and {@link #withSmooth} are not on it.
     *
     * @param sizes the cells along each of up to four axes, with the last axis fastest; none for no grid
     * @return the changed estimator
     */
    public MultiIndex withShape(int... sizes) {
        return new MultiIndex(options.withShape(sizes));
    }

    /**
     * Gives columns additive curves.
     *
     * @param columns numeric columns, each of which gets a curve of its own and enters no index
     * @return the changed estimator
     */
    public MultiIndex withSmooth(List<String> columns) {
        return new MultiIndex(options.with(Option.SMOOTH, columns));
    }

    /**
     * Sets the level from which a category's effects are measured. It changes no prediction.
     *
     * @param column a categorical column; the other columns keep their references
     * @param level one of its levels; by default the first
     * @return the changed estimator
     */
    public MultiIndex withReference(String column, String level) {
        return new MultiIndex(options.withReference(column, level));
    }

    /**
     * Says that the rows are a series, in order. Folds are then runs of rows, and standard errors allow for dependence
     * between neighbours.
     *
     * @param contiguous false by default
     * @return the changed estimator
     */
    public MultiIndex withContiguous(boolean contiguous) {
        return new MultiIndex(options.with(Option.CONTIGUOUS, contiguous));
    }

    /**
     * Sets the seed of random starts and splits.
     *
     * @param seed 0 by default
     * @return the changed estimator
     */
    public MultiIndex withSeed(long seed) {
        return new MultiIndex(options.with(Option.SEED, seed));
    }

    /**
     * Limits the threads of a fit, which changes no bit of its result.
     *
     * @param threads at least 1; one for each core by default
     * @return the changed estimator
     */
    public MultiIndex withThreads(int threads) {
        return new MultiIndex(options.with(Option.THREADS, threads));
    }

    /**
     * Follows each fit. Within a fit, calls never overlap, but may come from its worker threads. If the listener throws,
     * the fit ends with that exception.
     *
     * @param listener takes a description of the stage, and a rough fraction of the fit that never falls and ends at 1
     * @return the changed estimator
     */
    public MultiIndex withProgress(ObjDoubleConsumer<String> listener) {
        return new MultiIndex(options.withProgress(listener::accept));
    }

    @Override
    public String toString() {
        return "MultiIndex" + options.describe();
    }
}
