package io.github.indexfit.internal.likelihood;

import io.github.indexfit.internal.expression.Elementary;
import io.github.indexfit.internal.expression.Formula;

/** The function h from the linear predictor η to the mean μ. */
public enum InverseLink {
    IDENTITY {
        @Override
        public double mean(double eta) {
            return eta;
        }

        @Override
        public double predictor(double mean) {
            return mean;
        }

        @Override
        public double slope(double mean) {
            return 1;
        }

        @Override
        public <T> T formula(Formula<T> formula, T eta) {
            return eta;
        }
    },

    LOGISTIC {
        @Override
        public double mean(double eta) {
            return 1 / (1 + Math.exp(-eta));
        }

        @Override
        public double predictor(double mean) {
            return Math.log(mean / (1 - mean));
        }

        @Override
        public double slope(double mean) {
            return mean * (1 - mean);
        }

        @Override
        public <T> T formula(Formula<T> formula, T eta) {
            return formula.apply(Elementary.SIGMOID, eta);
        }
    },

    EXPONENTIAL {
        @Override
        public double mean(double eta) {
            return Math.exp(Math.min(eta, LARGEST_LOG_MEAN));
        }

        @Override
        public double predictor(double mean) {
            return Math.log(mean);
        }

        @Override
        public double slope(double mean) {
            return mean;
        }

        @Override
        public <T> T formula(Formula<T> formula, T eta) {
            return formula.apply(Elementary.EXP, formula.atMost(eta, LARGEST_LOG_MEAN));
        }
    };

    /** exp(η) is held at this η, so that a mean and its square stay finite. */
    static final double LARGEST_LOG_MEAN = 300;

    /** h(η). */
    public abstract double mean(double eta);

    /** The η whose mean is given. */
    public abstract double predictor(double mean);

    /** h′(η), given μ = h(η). It equals the variance function only under a canonical link. */
    public abstract double slope(double mean);

    /** h(η), for export. */
    public abstract <T> T formula(Formula<T> formula, T eta);

    /** Whether an offset o adds to the mean: h(η + o) = h(η) + o. */
    public boolean offsetAdds() {
        return this == IDENTITY;
    }

    /** Whether an offset o is the logarithm of an exposure: h(η + o) = h(η) · h(o). */
    public boolean offsetMultiplies() {
        return this == EXPONENTIAL;
    }
}
