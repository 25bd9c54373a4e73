package io.github.indexfit.internal.search;

import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.solve.Fit;
import io.github.indexfit.internal.solve.Prior;
import io.github.indexfit.internal.term.Predictor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * How many rows it takes to tell as much as one independent row of equal weight. Uneven weights and dependence within
 * groups both raise it. It is the variance of a feature's score Σ w r x, summed by group, over what a loss assumes.
 */
public final class DesignEffect {
    private static final int MOST_FEATURES = 32;

    private static final int MOST_LINE_FEATURES = 300;

    private DesignEffect() {}

    /** At least 1, from the residuals of a constant, averaged over some of these features. */
    public static double of(Sample sample, int[] features, Loss loss) {
        return of(sample, Baselines.constant(sample, loss).model(), features, loss);
    }

    /**
     * For a series, whose signal may drift as slowly as its noise and would then pass for dependence. The residuals of a
     * line are used if they show less. Each comes from the other folds, since a line absorbs the drift that it sees.
     */
    public static double ofSeries(Sample sample, int[] features, Loss loss) {
        double ofConstant = of(sample, features, loss);
        if (features.length == 0 || features.length > MOST_LINE_FEATURES || loss.predictors() > 1) {
            return ofConstant;
        }
        List<Predictor> lines = new ArrayList<>();
        for (int fold = 0; fold < Sample.FOLDS; fold++) {
            Sample others = sample.withoutFold(fold);
            if (others.size() <= features.length) {
                return ofConstant;
            }
            Fit start = Baselines.constant(others, loss).plus(Supports.flat(features), Prior.WEAK);
            lines.add(Baselines.SOLVER.solve(others, start).model());
        }
        double ofLine = of(sample.beyond(lines), new Predictor(0, List.of()), features, loss);
        return ofLine < ofConstant ? ofLine : ofConstant;
    }

    private static double of(Sample sample, Predictor model, int[] features, Loss loss) {
        double[] residuals = Baselines.residuals(sample, model, loss);
        if (loss.robust()) {
            Arrays.setAll(residuals, i -> Math.max(-3, Math.min(3, residuals[i])));
        }
        double[] weights = sample.weights();
        int[] clusters = sample.clusters();
        int count = Math.min(MOST_FEATURES, features.length);
        double sum = 0;
        for (int c = 0; c < count; c++) {
            double[] scores = sample.column(features[(int) ((long) c * features.length / count)]);
            Arrays.setAll(scores, i -> scores[i] * residuals[i]);
            sum += ratio(scores, weights, clusters);
        }
        return count == 0 ? 1 : Math.max(1, sum / count);
    }

    private static double ratio(double[] scores, double[] weights, int[] clusters) {
        double mean = 0;
        double total = Arrays.stream(weights).sum();
        for (int i = 0; i < scores.length; i++) {
            mean += weights[i] * scores[i] / total;
        }
        double[] sums = new double[scores.length];
        double assumed = 0;
        for (int i = 0; i < scores.length; i++) {
            sums[clusters[i]] += weights[i] * (scores[i] - mean);
            assumed += weights[i] * (scores[i] - mean) * (scores[i] - mean);
        }
        return assumed > 0 ? Arrays.stream(sums).map(sum -> sum * sum).sum() / assumed : 1;
    }
}
