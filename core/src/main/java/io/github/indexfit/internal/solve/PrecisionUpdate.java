package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.penalty.GridPrior;
import io.github.indexfit.internal.penalty.Penalty;
import io.github.indexfit.internal.penalty.PrecisionKey;
import io.github.indexfit.internal.penalty.RootRow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleBiFunction;
import org.jspecify.annotations.Nullable;

/**
 * One step of MacKay's rule for the marginal likelihood: a precision becomes γ / |Rθ|², where γ counts the rows of R
 * that the data determine rather than the prior.
 *
 * @param priors the new precisions
 * @param effectiveParameters the effective number of parameters under the old ones
 */
record PrecisionUpdate(List<Prior> priors, ColumnPriors columns, double effectiveParameters) {
    private static final double LARGEST_PRECISION = 1e12;
    private static final double SMALLEST_PRECISION = 1e-8;

    /** The most that a precision may change in one update, as a factor. */
    private static final double LARGEST_CHANGE = 30;

    /** With this many rows for each parameter, a curve keeps one whole degree of freedom beyond a line. */
    private static final int ROWS_TO_KEEP_CURVED = 20;

    /** Length scales wait until λ is within this factor of its fixed point. Before that the weights' roughness is noise. */
    private static final double SETTLED = 3;

    /** γ and |Rθ|², summed over the penalties with one key. */
    private static final class Evidence {
        double determined;
        double squaredSize;

        /** Null unless the penalties are a smooth prior. */
        @Nullable
        LengthUpdate waves;

        double @Nullable [] lengths;

        /** Moves the length scales, and with them |Rθ|², once. */
        void learnLengths(double precision) {
            double ratio = precision * squaredSize / determined;
            if (waves != null && ratio < SETTLED && ratio > 1 / SETTLED) {
                lengths = waves.next();
                squaredSize = waves.squaredSize(lengths);
            }
            waves = null;
        }
    }

    static PrecisionUpdate of(Quadratic quadratic, List<Prior> priors, ColumnPriors columns) {
        int size = quadratic.layout().size();
        ToDoubleBiFunction<PenaltySum.Entry, RootRow> priorShares =
                quadratic.damped(0).priorShares();
        Map<PrecisionKey, Evidence> pooled = new HashMap<>();
        RelevanceUpdate relevance = new RelevanceUpdate(quadratic, columns);
        double effective = size - 2.0 * quadratic.layout().transforms();
        for (PenaltySum.Entry entry : quadratic.penalty().entries()) {
            Evidence evidence = pooled.computeIfAbsent(entry.penalty().precision(), key -> new Evidence());
            GridPrior grid = entry.penalty().isWeightRidge() && entry.strength() > 0 ? columns.grid() : null;
            if (grid != null && evidence.waves == null) {
                evidence.lengths = priors.get(entry.term()).lengths(grid);
                evidence.waves = new LengthUpdate(grid, evidence.lengths);
            }
            for (RootRow row : entry.penalty().root()) {
                double fromPrior = priorShares.applyAsDouble(entry, row);
                effective -= fromPrior;
                relevance.addDetermined(entry, row, 1 - fromPrior);
                if (grid != null && evidence.waves != null) {
                    evidence.waves.add(
                            quadratic.layout().featureOf(entry.term(), row.columns()[0]),
                            1 - fromPrior,
                            row.square(quadratic.theta()));
                }
                if (entry.penalty().kind() != Penalty.Kind.COUPLING) {
                    evidence.determined += 1 - fromPrior;
                    evidence.squaredSize += row.square(quadratic.theta());
                }
            }
        }
        double kept = Math.min(1, (double) quadratic.equations().rows() / (ROWS_TO_KEEP_CURVED * size));
        List<Prior> updated = new ArrayList<>(priors);
        Map<Integer, Double> roughness = new HashMap<>(columns.roughness());
        for (PenaltySum.Entry entry : quadratic.penalty().entries()) {
            PrecisionKey key = entry.penalty().precision();
            Evidence evidence = java.util.Objects.requireNonNull(pooled.get(key));
            double determined = evidence.determined;
            if (entry.penalty().kind() == Penalty.Kind.ROUGHNESS) {
                // λ = ∞ is a fixed point of the rule, so a straight curve could never bend again. A hyperprior whose
                // density vanishes there takes up to 1 from γ.
                determined = Math.max(determined - kept, determined / 4);
            }
            if (entry.term() < 0) {
                roughness.put(key.term(), next(columns.roughnessOf(key.term()), determined, evidence.squaredSize));
                continue;
            }
            evidence.learnLengths(priors.get(entry.term()).of(key.part()));
            if (evidence.lengths != null && entry.strength() > 0) {
                updated.set(entry.term(), updated.get(entry.term()).withLengths(evidence.lengths));
            }
            double next = next(priors.get(entry.term()).of(key.part()), determined, evidence.squaredSize);
            updated.set(entry.term(), updated.get(entry.term()).with(key.part(), next));
        }
        for (int j = 0; j < priors.size(); j++) {
            effective -= quadratic.layout().constraints(j);
        }
        return new PrecisionUpdate(
                updated,
                new ColumnPriors(
                        columns.groups(), relevance.precisions(updated), Map.copyOf(roughness), columns.grid()),
                Math.max(1, effective));
    }

    private static double next(double present, double determined, double squaredSize) {
        if (present == 0 || (determined == 0 && squaredSize == 0)) {
            return present;
        }
        double wanted = Math.max(determined, 1e-6) / Math.max(squaredSize, Double.MIN_NORMAL);
        double limited = Math.max(present / LARGEST_CHANGE, Math.min(Math.max(present, 1) * LARGEST_CHANGE, wanted));
        return Math.max(SMALLEST_PRECISION, Math.min(LARGEST_PRECISION, limited));
    }
}
