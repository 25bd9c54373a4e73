package io.github.indexfit.internal.model;

import io.github.indexfit.Family;

/** The formulas of each response family, under its canonical link. */
public final class Families {
    /** exp(η) is held at this η, so that a rate and its square stay finite. */
    public static final double LARGEST_LOG_RATE = 300;

    private Families() {}

    /** The mean h(η). */
    public static double mean(Family family, double eta) {
        if (family == Family.GAUSSIAN) {
            return eta;
        }
        return family == Family.BINOMIAL ? 1 / (1 + Math.exp(-eta)) : Math.exp(Math.min(eta, LARGEST_LOG_RATE));
    }

    /** The η whose mean is given. */
    public static double predictor(Family family, double mean) {
        if (family == Family.GAUSSIAN) {
            return mean;
        }
        return Math.log(family == Family.BINOMIAL ? mean / (1 - mean) : mean);
    }

    /** The variance function, which is also h′(η). */
    public static double variance(Family family, double mean) {
        if (family == Family.GAUSSIAN) {
            return 1;
        }
        return family == Family.BINOMIAL ? mean * (1 - mean) : mean;
    }

    /** One row's deviance: the squared error, twice the log loss, or 2 (y log(y/μ) − y + μ). */
    public static double deviance(Family family, double y, double eta) {
        if (family == Family.GAUSSIAN) {
            return (y - eta) * (y - eta);
        }
        if (family == Family.BINOMIAL) {
            return 2 * (Math.max(eta, 0) + Math.log(1 + Math.exp(-Math.abs(eta))) - y * eta);
        }
        double held = Math.min(eta, LARGEST_LOG_RATE);
        return 2 * ((y > 0 ? y * (Math.log(y) - held) : 0) - y + Math.exp(held));
    }
}
