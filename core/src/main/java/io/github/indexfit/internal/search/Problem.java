package io.github.indexfit.internal.search;

import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.solve.ColumnPriors;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.spec.Option;
import java.util.Arrays;

/**
 * What an estimator searches on, in standardised units.
 *
 * @param all the whole sample
 * @param indexFeatures the features, increasing, that an index may use; constant ones are left out
 * @param linearFeatures those that enter through the separate linear part alone
 */
public record Problem(
        Sample all, int[] indexFeatures, int[] linearFeatures, Loss loss, FitOptions options, ColumnRoles roles) {
    /** On a table of numbers. */
    public Problem(Sample all, int[] indexFeatures, int[] linearFeatures, Loss loss, FitOptions options) {
        this(all, indexFeatures, linearFeatures, loss, options, ColumnRoles.numbers(all.width()));
    }

    public Problem on(Sample rows) {
        return new Problem(rows, indexFeatures, linearFeatures, loss, options, roles);
    }

    public Problem withLoss(Loss newLoss) {
        return new Problem(all, indexFeatures, linearFeatures, newLoss, options, roles);
    }

    public Problem withOptions(FitOptions newOptions) {
        return new Problem(all, indexFeatures, linearFeatures, loss, newOptions, roles);
    }

    /** Rows to fit on, and rows set aside to score the fit; none are if that would leave under half. */
    public record Split(Sample fitting, Sample scoring) {
        public static Split none(Sample rows) {
            return new Split(rows, rows.fold(Sample.FOLDS));
        }

        private static Split at(Sample rows, int fold) {
            Sample rest = rows.withoutFold(fold);
            return 2 * rest.size() >= rows.size() - 1 ? new Split(rest, rows.fold(fold)) : none(rows);
        }
    }

    /** The training rows and the held-out fold. */
    public Split outer() {
        return all.size() < Threshold.LEAST_ROWS.count() ? whole() : Split.at(all, 0);
    }

    /** The training rows again, as rows to search on and a validation fold. */
    public Split inner() {
        return holdsOut() ? Split.at(outer().fitting(), 1) : outer();
    }

    /** The whole sample, with no rows set aside. */
    public Split whole() {
        return Split.none(all);
    }

    /** Whether the last terms of two models have nearly one index. */
    public boolean sameIndex(Fit a, Fit b) {
        return !a.terms().isEmpty()
                && !b.terms().isEmpty()
                && all.overlap(a.last().index(0), b.last().index(0)) > Threshold.DISTINCT.get();
    }

    /** Whether the final solve keeps the ridges on the weights. The search always does. */
    public boolean shrinks() {
        return !options.has(Option.SHRINK);
    }

    /** The χ² of a step at which the last solve of a model stops, given the usual one. */
    public double tolerance(Fit fit, double usual) {
        return shrinks() || Search.bends(fit) > 0 ? usual : Threshold.EXACT_TOLERANCE.get();
    }

    public boolean holdsOut() {
        return outer().scoring().size() > 0;
    }

    /**
     * Each column learns its own relevance, but a single index keeps its numbers under one prior: they have one weight each,
     * so that would select among them, and bias their effects.
     */
    public ColumnPriors columnPriors() {
        int[] groups = new int[all.width()];
        Arrays.fill(groups, -1);
        int count = 0;
        for (int[] features : roles.groups(indexFeatures)) {
            if (features.length > 1 || !(options.kind().hasOneIndex() || roles.isOnGrid(features[0]))) {
                for (int feature : features) {
                    groups[feature] = count;
                }
                count++;
            }
        }
        return ColumnPriors.over(groups).withGrid(roles.grid());
    }

    /** The position of the first index or neuron. A network always has a linear part before it, if an empty one. */
    public int firstTerm() {
        return linearFeatures.length > 0 || isNetwork() ? loss.predictors() : 0;
    }

    /** Whether the search for networks applies. Neurons that several predictors share are sought as indices are. */
    public boolean isNetwork() {
        return options.kind() == ModelKind.NETWORK && loss.predictors() == 1;
    }

    /** The number of indices or neurons. */
    public int size(Fit fit) {
        return fit.terms().size() - firstTerm();
    }

    /** A solved model as it is saved: a network's linear part is left out if it is empty. */
    Fit saved(Fit fit) {
        if (firstTerm() == 0 || fit.term(0).support().length > 0) {
            return fit;
        }
        Fit rest = fit.without(0);
        return new Fit(
                rest.model(),
                rest.priors(),
                fit.columns(),
                fit.loss(),
                fit.total(),
                fit.effectiveParameters(),
                fit.stopReason());
    }

    /** Whether a search may free or remove this weight. Only a network chooses the features of its linear part. */
    public boolean selectable(int term, int feature) {
        boolean open = term < firstTerm() ? isNetwork() : options.mask() == null;
        return open && Arrays.binarySearch(indexFeatures, feature) >= 0;
    }
}
