package io.github.indexfit;

/**
 * The kind of response, which sets the loss and the function h in E[y | x] = h(b + Σ g(w·x)). Later releases may add
 * constants, so give a switch a default branch.
 */
public enum Family {
    /** A number, or several: h is the identity, and the loss is squared. */
    GAUSSIAN,
    /** A yes/no outcome, coded 0 and 1: h is the logistic function, and predictions are probabilities. */
    BINOMIAL,
    /** A count: h is the exponential function, and predictions are rates. */
    POISSON,

    /** A positive amount whose spread grows in proportion to its mean: h is the exponential function. */
    GAMMA,

    /** An amount that may be exactly 0, such as a sum of claims, with variance φ μ<sup>p</sup>: h is the exponential function. */
    TWEEDIE,

    /** A count with variance μ + αμ², the negative binomial: h is the exponential function, and α is estimated. */
    NEGBIN,

    /** A quantile of a number, in place of its mean: h is the identity, and the loss is the pinball loss. */
    QUANTILE,

    /** One of three or more classes, coded 0, 1, 2, …: predictions are probabilities that add up to 1. */
    MULTINOMIAL
}
