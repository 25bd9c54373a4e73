package io.github.indexfit.internal.likelihood;

import io.github.indexfit.Family;
import java.io.Serializable;

/**
 * A likelihood on rows that may be weighted or dependent.
 *
 * @param designEffect the number of rows that tell as much as one independent row; it divides every χ²
 */
public record Loss(Likelihood likelihood, double designEffect) implements Serializable {

    public static Loss deviance(Family family) {
        return new Loss(Likelihoods.of(family), 1);
    }

    /** Squared error, for working residuals and for the published methods. */
    public static Loss squared() {
        return new Loss(new GaussianLikelihood(), 1);
    }

    /** Cauchy's loss, for labels with this robust spread. The solver estimates the residuals' scale as it goes. */
    public static Loss robust(double labelSpread) {
        return robust(labelSpread, 0.05 * labelSpread);
    }

    /** Cauchy's loss, with a floor on the residuals' scale. */
    public static Loss robust(double labelSpread, double leastScale) {
        return new Loss(new CauchyLikelihood(labelSpread, leastScale), 1);
    }

    public boolean robust() {
        return likelihood.robust();
    }

    /** The likelihood's shape parameter; 0 if it has none. */
    public double scale() {
        return likelihood.scale();
    }

    public Loss withLikelihood(Likelihood other) {
        return new Loss(other, designEffect);
    }

    public Loss withScale(double estimate) {
        return new Loss(likelihood.refitted(estimate), designEffect);
    }

    public Loss withDesignEffect(double effect) {
        return new Loss(likelihood, effect);
    }

    /** K, the number of linear predictors. */
    public int predictors() {
        return likelihood.predictors();
    }

    /** The rows that these parameters leave free. Each row tells about K of them. */
    public double spareRows(double rows, double parameters) {
        return rows - parameters / predictors();
    }

    /** The noise variance φ that turns a fall in the total loss into a χ² statistic. */
    public double dispersion(double total, double spareRows) {
        return designEffect * likelihood.dispersion(total / Math.max(spareRows, 1));
    }

    /** Twice the log likelihood ratio in favour of the total loss {@code after}, with φ estimated. */
    public double gain(double before, double after, double rows) {
        return likelihood.gain(before, after, rows, designEffect);
    }
}
