package io.github.indexfit;

/**
 * The kind of response, which sets the loss and the function h in E[y | x] = h(b + Σ g(w·x)). Later releases may add
 * constants, so give a switch a default branch.
 */
public enum Family {
    /** A number: h is the identity, and the loss is squared. */
    GAUSSIAN,
    /** A yes/no outcome, coded 0 and 1: h is the logistic function, and predictions are probabilities. */
    BINOMIAL,
    /** A count: h is the exponential function, and predictions are rates. */
    POISSON
}
