package io.github.indexfit.internal.fit;

import io.github.indexfit.internal.coding.CodedColumn;
import io.github.indexfit.internal.coding.Coding;
import io.github.indexfit.internal.inference.Covariance;
import io.github.indexfit.internal.inference.FeatureRanges;
import io.github.indexfit.internal.inference.Reliability;
import io.github.indexfit.internal.model.TermSummary;
import io.github.indexfit.internal.search.Supports;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.spec.Names;
import io.github.indexfit.internal.spec.Option;
import io.github.indexfit.internal.term.IndexTerm;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** What a user should know about single columns and levels, in plain words. */
final class ColumnWarnings {
    private static final int ENOUGH_GROUPS = 30;
    /** Below this many effective groups, an effect's standard error is itself off by a third or more. */
    private static final double FEW_GROUPS = 5;
    /** A standardised weight with this error could be anything. */
    private static final double LOOSE_ERROR = 0.5;

    /** Among several terms of like size, loose weights are usual and do the effects no harm. */
    private static final double LEADING_SHARE = 0.75;

    private final Coding coding;
    private final double[] shares;
    private final Reliability reliability;
    private final List<String> warnings = new ArrayList<>();

    private ColumnWarnings(Preparation prepared, Reliability reliability) {
        coding = prepared.coding();
        shares = prepared.units().centre();
        this.reliability = reliability;
    }

    /** The separation of single features is not mentioned if the whole model is {@code separated}. */
    static List<String> about(
            Preparation prepared, Fit fit, FitErrors errors, Measurement.Description saved, boolean separated) {
        Reliability reliability = errors.reliability();
        ColumnWarnings found = new ColumnWarnings(prepared, reliability);
        found.add(found.names(reliability::isConstant), "Constant features get a weight of 0: %s.");
        found.add(
                found.names(k -> reliability.collinear()[k]),
                "These features are collinear, so their separate weights are arbitrary and have no standard errors: %s. Predictions are not affected. Leave one out with --ignore.");
        if (!separated) {
            found.aboutSeparation(Supports.union(fit, 0), fit.loss().predictors() > 1);
        }
        found.warnings.addAll(errors.notes());
        Covariance covariance = errors.covariance();
        if (covariance != null && covariance.clusters() > 0) {
            found.aboutGroups(
                    covariance.clusters(), prepared.problem().options().is(Option.CONTIGUOUS));
        }
        found.aboutLooseWeights(saved);
        return found.warnings;
    }

    private void add(List<String> names, String pattern) {
        if (!names.isEmpty()) {
            warnings.add(pattern.replace("%s", Names.list(names)));
        }
    }

    private List<String> names(IntPredicate chosen) {
        return names(chosen, feature -> true);
    }

    /** One feature stands for both of two levels, and {@code own} says whether its own level is the one to name. */
    private List<String> names(IntPredicate chosen, IntPredicate own) {
        List<String> names = new ArrayList<>();
        for (CodedColumn column : coding.columns()) {
            int[] slots = column.slots();
            for (int s = 0; s < slots.length; s++) {
                if (slots[s] != CodedColumn.NONE && chosen.test(slots[s])) {
                    boolean other = slots.length == 2 && slots[1 - s] == CodedColumn.NONE && !own.test(slots[s]);
                    names.add(column.slotName(other ? 1 - s : s));
                }
            }
        }
        return names;
    }

    private void aboutSeparation(int[] used, boolean classes) {
        FeatureRanges ranges = reliability.ranges();
        add(
                names(k -> Arrays.binarySearch(used, k) >= 0 && ranges.separates(k), ranges::onesAgree),
                (classes ? "Some class never occurs" : "The outcome never varies")
                        + " in the rows set apart by %s, so the data puts no bound on those effects, and they have no standard errors or p-values. "
                        + "Merge rare levels, add rows, or check whether the column gives the outcome away.");
    }

    private void aboutGroups(int groups, boolean series) {
        if (groups < ENOUGH_GROUPS) {
            warnings.add(
                    (series
                                    ? "The series is cut into only " + groups + " groups of nearby rows"
                                    : "There are only " + groups + " groups")
                            + ", so the clustered standard errors may be too small. The intervals and p-values of effects allow for that.");
        }
        add(
                names(reliability::hasTooFewGroups, this::isRarer),
                "Only one or two groups carry the information on %s. Such an effect cannot be told from those groups' own noise, so it has no standard error or p-value. Add groups, or merge rare levels.");
        add(
                names(
                        k -> groups >= ENOUGH_GROUPS
                                && !reliability.hasTooFewGroups(k)
                                && reliability.units()[k] < FEW_GROUPS,
                        this::isRarer),
                "Fewer than five groups carry the information on %s, so those standard errors may be too small. Use the effects' intervals and p-values, which allow for that.");
    }

    private boolean isRarer(int feature) {
        return shares[feature] <= 0.5;
    }

    private void aboutLooseWeights(Measurement.Description saved) {
        BitSet loose = new BitSet();
        for (int j = 0; j < saved.terms().size(); j++) {
            IndexTerm term = saved.predictor().indices().get(j);
            TermSummary.Standardized standardized = saved.terms().get(j).standardized();
            double[] errors = standardized == null
                            || term.curve().isLinear()
                            || saved.terms().get(j).share() < LEADING_SHARE
                    ? null
                    : standardized.standardErrors();
            for (int k = 0; errors != null && k < errors.length; k++) {
                loose.set(term.support()[k], loose.get(term.support()[k]) || errors[k] > LOOSE_ERROR);
            }
        }
        List<String> names = coding.columns().stream()
                .filter(column -> IntStream.range(0, column.slots().length)
                        .map(column::input)
                        .anyMatch(input -> input != CodedColumn.NONE && loose.get(input)))
                .map(CodedColumn::name)
                .toList();
        add(
                names,
                "The data hardly determines the weights of %s, which may be nearly collinear. Read their importances, or leave one out with --ignore.");
    }
}
