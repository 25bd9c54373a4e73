package io.github.indexfit;

import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.spec.Option;
import java.util.function.ObjDoubleConsumer;

/**
 * Fits the most accurate model that indexfit can make. It weighs a single index, wide networks and a kernel on rows that
 * they never saw. Read it by its {@link FitSummary#columns}, {@link FitSummary#effects} and {@link FitSummary#subspace}: it
 * has {@link IndexModel#terms} and standard errors only if the single index is as good as any mix.
 *
 * <pre>{@code IndexModel model = AutoIndex.defaults().fit(samples);}</pre>
 *
 * <p>Immutable and safe to share between threads. A bad value throws {@link InvalidInputException} at once, and
 * options that conflict throw it from {@link #fit}.
 */
public final class AutoIndex {
    private final FitOptions options;

    private AutoIndex(FitOptions options) {
        this.options = options;
    }

    /** {@return the estimator with every option at its default} */
    public static AutoIndex defaults() {
        return new AutoIndex(FitOptions.defaults().with(Option.MODEL, ModelKind.AUTO));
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
     * Sets the kind of response.
     *
     * @param family {@link Family#GAUSSIAN} by default
     * @return the changed estimator
     */
    public AutoIndex withFamily(Family family) {
        return new AutoIndex(options.with(Option.FAMILY, family));
    }

    /**
     * For {@link Family#TWEEDIE}: sets the power p of the variance φ μ<sup>p</sup>.
     *
     * @param power above 1 and below 2; 1.5 by default
     * @return the changed estimator
     */
    public AutoIndex withPower(double power) {
        return new AutoIndex(options.with(Option.POWER, power));
    }

    /**
     * For {@link Family#QUANTILE}: sets the level.
     *
     * @param level above 0 and below 1; 0.5, the median, by default
     * @return the changed estimator
     */
    public AutoIndex withQuantile(double level) {
        return new AutoIndex(options.with(Option.QUANTILE, level));
    }

    /**
     * Discounts outlying responses, and rows with outlying features. It applies to {@link Family#GAUSSIAN}.
     *
     * @param robust false by default
     * @return the changed estimator
     */
    public AutoIndex withRobust(boolean robust) {
        return new AutoIndex(options.with(Option.ROBUST, robust));
    }

    /**
     * Passes each numeric column through a learned curve before it enters an index. A curve stays straight unless the data
     * asks otherwise.
     *
     * @param learn true by default
     * @return the changed estimator
     */
    public AutoIndex withTransforms(boolean learn) {
        return new AutoIndex(options.with(Option.TRANSFORM, learn ? "learn" : "none"));
    }

    /**
     * Sets the level from which a category's effects are measured. It changes no prediction.
     *
     * @param column a categorical column; the other columns keep their references
     * @param level one of its levels; by default the first
     * @return the changed estimator
     */
    public AutoIndex withReference(String column, String level) {
        return new AutoIndex(options.withReference(column, level));
    }

    /**
     * Says that the rows are a series, in order. Folds are then runs of rows, and standard errors allow for dependence
     * between neighbours.
     *
     * @param contiguous false by default
     * @return the changed estimator
     */
    public AutoIndex withContiguous(boolean contiguous) {
        return new AutoIndex(options.with(Option.CONTIGUOUS, contiguous));
    }

    /**
     * Sets the seed of random starts and splits.
     *
     * @param seed 0 by default
     * @return the changed estimator
     */
    public AutoIndex withSeed(long seed) {
        return new AutoIndex(options.with(Option.SEED, seed));
    }

    /**
     * Limits the threads of a fit, which changes no bit of its result.
     *
     * @param threads at least 1; one for each core by default
     * @return the changed estimator
     */
    public AutoIndex withThreads(int threads) {
        return new AutoIndex(options.with(Option.THREADS, threads));
    }

    /**
     * Follows each fit. Within a fit, calls never overlap, but may come from its worker threads. If the listener throws,
     * the fit ends with that exception.
     *
     * @param listener takes a description of the stage, and a rough fraction of the fit that never falls and ends at 1
     * @return the changed estimator
     */
    public AutoIndex withProgress(ObjDoubleConsumer<String> listener) {
        return new AutoIndex(options.withProgress(listener::accept));
    }

    @Override
    public String toString() {
        return "AutoIndex" + options.describe();
    }
}
