package io.github.indexfit.internal.fit;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.sample.FeatureOutliers;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Baselines;
import io.github.indexfit.internal.search.Outcome;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.search.Search;
import io.github.indexfit.internal.search.Threshold;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.spec.ModelKind;
import io.github.indexfit.internal.spec.Option;
import io.github.indexfit.internal.term.IndexTerm;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a user should know about a default fit, in plain words. */
final class Warnings {

    private final Preparation prepared;
    private final Problem problem;

    private final List<String> warnings = new ArrayList<>();

    private Warnings(Preparation prepared, long rows) {
        this.prepared = prepared;

        problem = prepared.problem();
        long setAside = rows - prepared.survey().rows();
        if (setAside > 0) {
            warnings.add(setAside + (setAside == 1 ? " row has" : " rows have")
                    + " features far from the others', and did not count in the robust fit.");
        }
    }

    /**
     * The warnings about a fit, which is in the solver's units.
     *
     * @param rows the count of rows before any were set aside
     * @param separated whether the model tells two outcomes apart without error
     */
    static List<String> about(
            Preparation prepared,
            long rows,
            Outcome outcome,
            Fit fit,
            boolean separated,
            @Nullable HeldOutScores heldOut) {
        Warnings found = new Warnings(prepared, rows);
        found.aboutFit(fit, separated, heldOut);
        found.warnings.addAll(SearchWarnings.about(prepared.problem(), outcome));
        return found.warnings;
    }

    private void aboutFit(Fit fit, boolean separated, @Nullable HeldOutScores heldOut) {
        boolean gaussian = fit.loss().likelihood().additive();
        if (!gaussian && prepared.survey().meanWeight() > 2) {
            warnings.add("Only the ratios of the weights count, so each row counts as about one observation. If the "
                    + "weights are numbers of trials, repeat the rows instead; for an exposure, use --offset.");
        }
        if (prepared.survey().deviation(prepared.survey().width()) == 0
                && (gaussian || !prepared.survey().hasOffsets())) {
            warnings.add("The target is the same in every row, so the model is that constant.");
            return;
        }
        if (separated) {
            warnings.add("The two outcomes are perfectly separated, so the data does not say how steep the link is. "
                    + "Only shrinkage holds the probabilities from 0 and 1, and there are no standard errors. "
                    + "Check whether a feature gives the outcome away.");
        } else if (!fit.converged()) {
            warnings.add(fit.stopReason().advice());
        }
        aboutSize(fit);
        aboutShape(fit);
        if (heldOut != null && heldOut.model().r2() < -0.1 && !fit.loss().robust() && Search.bends(fit) > 0) {
            warnings.add("On held-out rows the model predicts worse than their mean does. Do not rely on it.");
        } else if (heldOut != null && !fit.loss().robust() && Search.bends(fit) > 0 && losesToLine(heldOut)) {
            warnings.add(
                    "On held-out rows a linear model predicts clearly better. A few extreme rows may be the cause. "
                            + "Compare the two with cv before relying on this fit.");
        }
        if (!fit.loss().robust() && problem.holdsOut()) {
            aboutOutliers(fit, gaussian);
        }
    }

    private static boolean losesToLine(HeldOutScores heldOut) {
        double ratio = heldOut.model().deviance() / heldOut.line().deviance();
        return ratio > 1.25 && (double) heldOut.model().rows() * Math.log(ratio) > 8;
    }

    private void aboutSize(Fit fit) {
        long rows = prepared.survey().rows();
        int features = problem.indexFeatures().length;
        boolean selects =
                problem.options().is(Option.SPARSE) || problem.options().kind() == ModelKind.NETWORK;
        if (features >= rows && !selects) {
            warnings.add("There are " + features + " features and only " + rows + " rows, so the weights come from "
                    + "shrinkage and have no standard errors. If only a few features matter, try --sparse.");
        } else if (!problem.holdsOut() && problem.options().mask() == null) {
            warnings.add("There are too few " + (rows < Threshold.LEAST_ROWS.count() ? "rows" : "groups")
                    + " to hold any out, so only a line was tried.");
        } else if (rows / fit.loss().designEffect()
                < Threshold.FEW_ROWS_PER_PARAMETER.get()
                        * Math.max(fit.effectiveParameters(), selects ? 0 : features)) {
            warnings.add("There are few rows (" + rows
                    + (fit.loss().designEffect() > 1.5
                            ? ", worth about " + Math.round(rows / fit.loss().designEffect()) + " independent ones"
                            : "")
                    + ") for a model of this size, so the weights are uncertain "
                    + "and a better fit may have been missed. Add rows" + (selects ? "." : ", or try --sparse."));
        }
    }

    private void aboutShape(Fit fit) {
        if (Search.bends(fit) > 0) {
            return;
        }
        boolean sloped = false;
        for (IndexTerm term : fit.terms()) {
            boolean given = java.util.Arrays.equals(term.support(), problem.linearFeatures());
            sloped |= !given && Dense.length(term.weights()) > 0;
        }
        String rest = problem.linearFeatures().length > 0 ? " beside the linear part" : "";
        String none = problem.options().kind() == ModelKind.NETWORK ? " It has no neurons." : "";
        warnings.add(
                sloped
                        ? "Nothing fitted better than a straight line, so the model is linear." + none
                        : "Nothing fitted better than a constant" + rest + ", so that is the model." + none);
    }

    private void aboutOutliers(Fit fit, boolean gaussian) {
        Sample sample = problem.all().first(4000);
        double[] residuals = Baselines.residuals(sample, fit.model(), fit.loss());
        double[] sorted = Statistics.sorted(residuals);
        double median = Statistics.quantile(sorted, 0.5);
        double limit = 4 * Math.max(Statistics.quartileSpread(sorted), 0.02);
        java.util.Arrays.setAll(residuals, i -> (residuals[i] - median) * (residuals[i] - median));
        // The rare values of a count or a yes/no outcome are no outliers.
        boolean unexplained = Statistics.mean(residuals) > 0.02 && Statistics.distinct(sample.labels()) > 10;
        if (gaussian && unexplained && shareAbove(residuals, limit * limit) > 0.5) {
            warnings.add("A few rows with outlying responses make up most of the loss, and may drive the fit. "
                    + "Try --robust.");
        } else if (problem.indexFeatures().length <= 1000) {
            FeatureOutliers fence = FeatureOutliers.of(sample);
            if (shareAbove(fence.distances(sample), fence.limit()) > 0.6) {
                warnings.add("A few rows have features far from the others', and may drive the fit. "
                        + (gaussian ? "Try --robust." : "Check those rows."));
            }
        }
    }

    /** The share of the sum that comes from values above the limit. */
    private static double shareAbove(double[] values, double limit) {
        double above = 0;
        double sum = 0;
        for (double value : values) {
            above += value > limit ? value : 0;
            sum += value;
        }
        return above / sum;
    }
}
