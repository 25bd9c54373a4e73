package io.github.indexfit.internal.inference;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Pass;
import io.github.indexfit.internal.data.Rows;
import io.github.indexfit.internal.likelihood.Likelihood;
import io.github.indexfit.internal.sample.ColumnStatistics;
import io.github.indexfit.internal.sample.Units;
import java.io.Serializable;

/**
 * How far the rows support a standard error for each coded feature.
 *
 * @param units each feature's {@link EffectiveUnits}
 * @param collinear for each feature, whether others determine it
 */
public record Reliability(FeatureRanges ranges, double[] units, boolean[] collinear, boolean grouped) {
    /** The fit passes through one or two groups' means, so their residuals say next to nothing about their noise. */
    private static final double LEAST_GROUPS = 2.5;
    /** A row that a parameter fits alone borrows the other rows' dispersion, so its variance is not unknown. */
    private static final double LEAST_ROW_DEGREES = 4;

    /**
     * Takes one pass over coded rows in the file's units.
     *
     * @param counted the features, increasing, that need degrees of freedom
     */
    public static Reliability of(
            Rows coded,
            ColumnStatistics survey,
            Units units,
            Likelihood likelihood,
            int[] counted,
            boolean[] collinear) {
        Sums sums = coded.run(new Both(FeatureRanges.pass(survey, likelihood), EffectiveUnits.pass(counted, units)));
        return new Reliability(sums.ranges, sums.units.counts(coded.width()), collinear, survey.grouped());
    }

    public boolean hasTooFewGroups(int feature) {
        return grouped && units[feature] < LEAST_GROUPS;
    }

    /** Whether a change in this feature gets no standard error, since any would overstate what the data says. */
    boolean hasNoError(int feature) {
        return ranges.separates(feature) || hasTooFewGroups(feature) || isConstant(feature);
    }

    public boolean isConstant(int feature) {
        return ranges.lowest(feature) == ranges.highest(feature);
    }

    boolean hasNoWeightError(int feature) {
        return collinear[feature] || hasNoError(feature);
    }

    /** Welch's degrees of freedom for a difference between these features, whose variances go as 1 / units. */
    double degrees(int... features) {
        double variance = 0;
        double spread = 0;
        for (int feature : features) {
            double own = 1 / units[feature];
            variance += own;
            spread += own * own / Math.max(units[feature] - 1, grouped ? 1 : LEAST_ROW_DEGREES);
        }
        return variance > 0 ? variance * variance / spread : Double.NaN;
    }

    private record Sums(FeatureRanges ranges, EffectiveUnits units) implements Serializable {}

    private record Both(Pass<FeatureRanges> ranges, Pass<EffectiveUnits> units) implements Pass<Sums> {
        @Override
        public Sums start() {
            return new Sums(ranges.start(), units.start());
        }

        @Override
        public void add(Sums sums, Block block) {
            ranges.add(sums.ranges, block);
            units.add(sums.units, block);
        }

        @Override
        public void merge(Sums sums, Sums later) {
            ranges.merge(sums.ranges, later.ranges);
            units.merge(sums.units, later.units);
        }
    }
}
