package io.github.indexfit.internal.linalg;

import org.apache.commons.statistics.distribution.ChiSquaredDistribution;
import org.apache.commons.statistics.distribution.FDistribution;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.apache.commons.statistics.distribution.TDistribution;

/** Tail areas and quantiles of the reference distributions. Degrees of freedom may be infinite; NaN gives NaN. */
public final class Distributions {
    /** Beyond this, t is Gaussian to six digits. */
    private static final double MOST_DEGREES = 1e7;

    private Distributions() {}

    /** The chance that |T| exceeds |t|. */
    public static double twoSided(double t, double degrees) {
        return beyondF(t * t, 1, degrees);
    }

    /** The chance that an F variable exceeds this value. */
    public static double beyondF(double f, double numerator, double denominator) {
        return f >= 0 && numerator > 0 && denominator > 0
                ? FDistribution.of(numerator, Math.min(denominator, MOST_DEGREES))
                        .survivalProbability(f)
                : Double.NaN;
    }

    /** The multiple of a standard error that an interval of this level reaches on each side. */
    public static double critical(double level, double degrees) {
        return degrees > 0
                ? TDistribution.of(Math.min(degrees, MOST_DEGREES)).inverseSurvivalProbability((1 - level) / 2)
                : Double.NaN;
    }

    /** The value that a χ² variable falls below with this chance. */
    public static double chiSquaredQuantile(double chance, double degrees) {
        return ChiSquaredDistribution.of(degrees).inverseCumulativeProbability(chance);
    }

    /** The value below which a standard normal variable falls with this chance. */
    public static double normalQuantile(double chance) {
        return NormalDistribution.of(0, 1).inverseCumulativeProbability(chance);
    }
}
