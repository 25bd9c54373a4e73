package io.github.indexfit;

import io.github.indexfit.internal.hermite.LinkAnalysis;
import io.github.indexfit.internal.hermite.RowGuide;
import java.util.stream.IntStream;

/**
 * What theory says of a link g for a standard Gaussian index, as {@code indexfit link} prints it. The figures are those
 * of f = (g − E g) / sd(g). The last three methods throw {@link InvalidInputException} for an exponent above 6.
 * Immutable.
 */
public final class HermiteExpansion {
    private final LinkAnalysis analysis;

    HermiteExpansion(LinkAnalysis analysis) {
        this.analysis = analysis;
    }

    /** {@return E g} */
    public double mean() {
        return analysis.mean();
    }

    /** {@return sd(g)} */
    public double standardDeviation() {
        return analysis.standardDeviation();
    }

    /** {@return cⱼ = E f(z) heⱼ(z) for j from 0 to 12, in the orthonormal Hermite polynomials} */
    public double[] coefficients() {
        return IntStream.rangeClosed(0, LinkAnalysis.HIGHEST_COEFFICIENT)
                .mapToDouble(analysis::coefficient)
                .toArray();
    }

    /** {@return the information exponent: the first j with |cⱼ| above 0.001, or 13 if there is none up to 12} */
    public int exponent() {
        return analysis.exponent();
    }

    /** {@return whether g(−z) = g(z), so that w and −w give the same model} */
    public boolean even() {
        return analysis.isEven();
    }

    /** {@return C = E f′², the factor in loss ≤ O(C) · OPT + ε; infinite for a link with a jump} */
    public double slopeEnergy() {
        return analysis.slopeEnergy();
    }

    /** {@return B₄ = E f⁴} */
    public double fourthMoment() {
        return analysis.fourthMoment();
    }

    /** {@return the OPT, as a share of the link's variance, up to which recovery of the direction is proved} */
    public double provedNoiseLevel() {
        return analysis.provedNoiseLevel();
    }

    /**
     * Gives the theorem's sample size, with every hidden constant set to 1.
     *
     * @param features at least 1
     * @return the rows for ε = 0.02 and δ = 0.1
     */
    public double publishedBound(int features) {
        return guide(features).publishedBound();
    }

    /**
     * Gives a rule of thumb for standard Gaussian features and little noise.
     *
     * @param features at least 1
     * @param method the estimator
     * @return the rows for an overlap of 0.99
     */
    public double rowsNeeded(int features, FitMethod method) {
        return switch (method) {
            case PAPER -> guide(features).publishedAlgorithm();
            case AUTO -> guide(features).defaultEstimator();
        };
    }

    private RowGuide guide(int features) {
        if (features < 1) {
            throw new InvalidInputException("There cannot be " + features + " features. Give at least 1.");
        }
        return analysis.rowsNeeded(features);
    }

    @Override
    public String toString() {
        return "HermiteExpansion[" + analysis.link().text() + ", exponent " + exponent() + "]";
    }
}
