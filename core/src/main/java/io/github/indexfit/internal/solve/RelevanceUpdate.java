package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.penalty.RootRow;
import java.util.Arrays;
import java.util.List;

/**
 * MacKay's rule for the columns' factors on the ridge, pooled over the terms: ρ = (γ + a) / (Σ λ w² + a). The gamma hyperprior a keeps a
 * factor finite, and the factors' common scale from drifting against the terms' own λ.
 */
final class RelevanceUpdate {
    private static final double HYPERPRIOR = 0.1;

    private final Quadratic quadratic;
    private final ColumnPriors columns;
    private final double[] determined;

    RelevanceUpdate(Quadratic quadratic, ColumnPriors columns) {
        this.quadratic = quadratic;
        this.columns = columns;
        determined = new double[columns.precisions().length];
    }

    /** Takes the share of one row of a penalty that the data determine. */
    void addDetermined(PenaltySum.Entry entry, RootRow row, double share) {
        int group = groupOf(entry, row);
        if (group >= 0) {
            determined[group] += Math.max(0, share);
        }
    }

    private int groupOf(PenaltySum.Entry entry, RootRow row) {
        return entry.penalty().isWeightRidge() && entry.strength() > 0
                ? columns.groupOf(quadratic.layout().featureOf(entry.term(), row.columns()[0]))
                : -1;
    }

    /** The new factors, given the terms' new precisions. */
    double[] precisions(List<Prior> priors) {
        double[] sizes = new double[determined.length];
        for (PenaltySum.Entry entry : sizes.length == 0
                ? List.<PenaltySum.Entry>of()
                : quadratic.penalty().entries()) {
            for (RootRow row : entry.penalty().root()) {
                int group = groupOf(entry, row);
                if (group >= 0) {
                    sizes[group] += priors.get(entry.term()).weights()
                            * row.square(quadratic.theta())
                            / columns.precisions()[group];
                }
            }
        }
        double[] precisions = new double[determined.length];
        Arrays.setAll(precisions, g -> (determined[g] + HYPERPRIOR) / (sizes[g] + HYPERPRIOR));
        return precisions;
    }
}
