package io.github.indexfit.internal.ensemble;

import io.github.indexfit.internal.likelihood.Loss;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Baselines;
import io.github.indexfit.internal.search.Bins;
import io.github.indexfit.internal.search.PairScreen;
import io.github.indexfit.internal.search.Threshold;
import java.util.Arrays;

/**
 * What binned residuals say about the columns before a network is trained.
 *
 * @param ofScalars each scalar's first relevance. Those of a pair that acts together start high, since descent is slow to
 *     find such a pair among many idle columns
 * @param ofCategories the factor on each category's step size. A category of many levels would fit noise, so it moves only
 *     as far as its levels differ
 */
record ColumnEvidence(double[] ofScalars, double[] ofCategories) {
    /** A category of up to this many levels needs no evidence. */
    private static final double FEW_LEVELS = 4;

    /** The normal deviates between which the evidence for a category goes from none to full. */
    private static final double SOME = 1.5;

    private static final double AMPLE = 5;

    static ColumnEvidence of(Inputs inputs, Sample rows, Loss loss) {
        int[] features =
                inputs.scalars().stream().mapToInt(Inputs.Scalar::feature).toArray();
        double[] relevances = Dense.filled(features.length, 1);
        for (PairScreen.Pair pair : PairScreen.of(rows, features, loss).stream()
                .limit(Threshold.FEW_ENTRANTS.count())
                .toList()) {
            double raised = Math.max(1, Math.sqrt(features.length) / 2);
            relevances[Arrays.binarySearch(features, pair.first())] = raised;
            relevances[Arrays.binarySearch(features, pair.second())] = raised;
        }
        double[] residuals = Baselines.centredResiduals(rows, loss);
        double[] factors = new double[inputs.categories().size()];
        for (int c = 0; c < factors.length; c++) {
            Inputs.Category category = inputs.categories().get(c);
            int levels = category.features().length;
            double deviate =
                    new Bins(category.levels(rows), levels).deviate(residuals) / Math.sqrt(loss.designEffect());
            factors[c] = Math.min(1, Math.max(Math.pow(FEW_LEVELS / levels, 2), (deviate - SOME) / (AMPLE - SOME)));
        }
        return new ColumnEvidence(relevances, factors);
    }
}
