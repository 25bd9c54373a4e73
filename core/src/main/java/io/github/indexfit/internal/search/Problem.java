package io.github.indexfit.internal.search;

import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.spec.FitOptions;

/**
 * What an estimator searches on, in standardised units.
 *
 * @param all the whole sample
 * @param train the sample without its held-out fold, or all of it when it is too small to spare one
 * @param held the held-out fold; empty when the sample is too small
 * @param indexFeatures the features, increasing, that an index may use; constant ones are left out
 * @param linearFeatures those that enter through the separate linear part alone
 */
public record Problem(
        Sample all,
        Sample train,
        Sample held,
        int[] indexFeatures,
        int[] linearFeatures,
        Loss loss,
        FitOptions options) {

    /** Fewer rows than this support a line at most, and none is held out. */
    public static final int LEAST_ROWS = 12;

    public static Problem of(Sample all, int[] indexFeatures, int[] linearFeatures, Loss loss, FitOptions options) {
        Sample train = all.withoutFold(0);
        boolean splits = all.size() >= LEAST_ROWS && 2 * train.size() >= all.size() - 1;
        return splits
                ? new Problem(all, train, all.fold(0), indexFeatures, linearFeatures, loss, options)
                : new Problem(all, all, all.fold(Sample.FOLDS), indexFeatures, linearFeatures, loss, options);
    }

    public boolean holdsOut() {
        return held.size() > 0;
    }

    public Workers workers() {
        return all.workers();
    }

    public void report(String stage, double fraction) {
        options.progress().report(stage, fraction);
    }
}
