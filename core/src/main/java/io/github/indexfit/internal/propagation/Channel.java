package io.github.indexfit.internal.propagation;

/** The likelihood p(y | z) of each row. It may learn its own parameters from the priors that it is shown. */
public interface Channel {
    /** Overwrites {@code means} with E[z | y] under the priors N(prior[i], variance), and returns the mean Var[z | y]. */
    double posterior(double[] prior, double variance, double[] means);
}
