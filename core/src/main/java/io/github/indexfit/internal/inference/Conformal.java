package io.github.indexfit.internal.inference;

import io.github.indexfit.internal.linalg.Statistics;
import io.github.indexfit.internal.model.OutcomeCutoffs;
import io.github.indexfit.internal.model.Polyline;
import io.github.indexfit.internal.model.QuantileTable;
import java.util.Arrays;

/** Calibrates intervals by the errors of a model on rows that it was neither chosen nor solved on. */
public final class Conformal {
    /** In spreads. It keeps an outlier from deciding a comparison of mean errors. */
    private static final double CLIP = 4;

    /** It keeps an end finite when a model is undefined on held-out rows, or fits its own rows exactly. */
    private static final double MOST_STRETCH = 1e100;

    private Conformal() {}

    /**
     * Stretches each interval about its middle, since a model's residuals on its own rows are too small. There are two
     * estimates of the factor. Split conformal takes the one that covers the level's share of the held-out errors: it
     * assumes nothing, but is noisy. The ratio of the mean held-out error to the mean residual on the same rows is far
     * steadier, but assumes that the two differ in scale alone. It gets the weight ρ², for their correlation ρ.
     *
     * @param eta of the held-out rows
     * @param residuals the saved model's on those rows, in spreads
     * @param errors those of the model that never saw them
     * @param optimism a further factor, for the parameters of the spread
     */
    public static QuantileTable stretch(
            QuantileTable table, double[] eta, double[] residuals, double[] errors, double optimism) {
        double[] inside = clippedSizes(residuals);
        double[] outside = clippedSizes(errors);
        double ratio = Math.max(1, Statistics.mean(outside) / Math.max(Statistics.mean(inside), 1e-9));
        double correlation = Math.max(0, Statistics.correlation(inside, outside));
        double weight = correlation * correlation;
        double[] lower = table.lower().clone();
        double[] upper = table.upper().clone();
        int knots = table.knots().length;
        for (int l = 0; l < table.levels().length; l++) {
            double level = table.levels()[l];
            double conformal = coveringFactor(table, level, eta, errors);
            if (level * (errors.length + 1) > errors.length) {
                // Too few rows for this level: their largest error is only a lower bound.
                conformal = Math.max(conformal, ratio);
            }
            double factor = optimism * Math.pow(ratio, weight) * Math.pow(conformal, 1 - weight);
            for (int at = l * knots; at < (l + 1) * knots; at++) {
                double middle = lower[at] / 2 + upper[at] / 2;
                double reach = factor * (upper[at] - middle);
                // An interval holds those of lower levels.
                lower[at] = Math.min(middle - reach, l == 0 ? 0 : lower[at - knots]);
                upper[at] = Math.max(middle + reach, l == 0 ? 0 : upper[at - knots]);
            }
        }
        return new QuantileTable(table.levels(), table.knots(), lower, upper);
    }

    private static double[] clippedSizes(double[] residuals) {
        double[] sizes = new double[residuals.length];
        for (int i = 0; i < sizes.length; i++) {
            sizes[i] = Math.abs(residuals[i]) < CLIP ? Math.abs(residuals[i]) : CLIP;
        }
        return sizes;
    }

    private static double coveringFactor(QuantileTable table, double level, double[] eta, double[] errors) {
        Polyline lower = table.lowerAt(level);
        Polyline upper = table.upperAt(level);
        double[] needed = new double[errors.length];
        for (int i = 0; i < needed.length; i++) {
            double from = lower.at(eta[i]);
            double to = upper.at(eta[i]);
            double distance = Math.abs(2 * errors[i] - from - to);
            needed[i] =
                    distance < MOST_STRETCH * (to - from) ? distance / (to - from) : distance == 0 ? 0 : MOST_STRETCH;
        }
        return ResidualQuantiles.quantile(Statistics.sorted(needed), level);
    }

    /** For a yes/no outcome, from the held-out rows' probabilities and outcomes. */
    public static OutcomeCutoffs cutoffs(double[] probabilities, double[] outcomes, double[] levels) {
        return new OutcomeCutoffs(
                outcomes.length,
                levels,
                cutoffs(0, probabilities, outcomes, levels),
                cutoffs(1, probabilities, outcomes, levels));
    }

    /**
     * For each level, the highest cutoff such that the outcome came in at most 1 − level of the rows that would leave it
     * out, give or take a standard error. It is 1 where the model's own probabilities pass.
     */
    private static double[] cutoffs(int outcome, double[] probabilities, double[] outcomes, double[] levels) {
        double[] all = new double[outcomes.length];
        double[] came = new double[outcomes.length];
        int count = 0;
        for (int i = 0; i < all.length; i++) {
            all[i] = outcome == 1 ? probabilities[i] : 1 - probabilities[i];
            if (outcomes[i] == outcome) {
                came[count++] = all[i];
            }
        }
        all = Statistics.sorted(all);
        came = Statistics.sorted(Arrays.copyOf(came, count));
        double[] cutoffs = new double[levels.length];
        for (int l = 0; l < levels.length; l++) {
            double limit = Math.min(Math.nextUp(1 - levels[l]), 0.5);
            cutoffs[l] = l == 0 ? 1 : cutoffs[l - 1];
            while (true) {
                int misses = Statistics.countBelow(came, Math.min(limit, cutoffs[l]));
                double allowed = (1 - levels[l]) * Statistics.countBelow(all, Math.min(limit, cutoffs[l]));
                if (misses <= allowed + Math.sqrt(allowed * levels[l])) {
                    break;
                }
                cutoffs[l] = came[misses - 1];
            }
        }
        return cutoffs;
    }
}
