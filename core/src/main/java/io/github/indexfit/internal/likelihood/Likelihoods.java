package io.github.indexfit.internal.likelihood;

import io.github.indexfit.Family;

/** The registry of families. */
public final class Likelihoods {
    private Likelihoods() {}

    /** The switch has no default, so a new family does not compile until it has its entry. */
    public static Likelihood of(Family family) {
        return switch (family) {
            case GAUSSIAN -> new GaussianLikelihood();
            case BINOMIAL -> new BinomialLikelihood();
            case POISSON -> new PoissonLikelihood();
        };
    }
}
