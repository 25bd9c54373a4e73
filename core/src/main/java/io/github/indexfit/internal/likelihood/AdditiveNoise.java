package io.github.indexfit.internal.likelihood;

import io.github.indexfit.Family;
import java.util.SplittableRandom;

/** What the likelihoods with y = η + noise share: any number as a response, and a dispersion that is free. */
interface AdditiveNoise extends Likelihood {
    FamilyDescription DESCRIPTION = new FamilyDescription(
            "%s",
            "%s", null, null, "Mean squared error", new FamilyDescription.Score("Mean squared error", null, null, 1));

    @Override
    default double[] draw(double[] eta, double dispersion, SplittableRandom random) {
        return new double[] {eta[0] + Math.sqrt(dispersion) * random.nextGaussian()};
    }

    @Override
    default Family family() {
        return Family.GAUSSIAN;
    }

    @Override
    default int nuisanceParameters() {
        return 1;
    }

    @Override
    default InverseLink inverseLink() {
        return InverseLink.IDENTITY;
    }

    @Override
    default ResponseRange range() {
        return ResponseRange.ANY_NUMBER;
    }

    @Override
    default FamilyDescription description() {
        return DESCRIPTION;
    }

    @Override
    default boolean additive() {
        return true;
    }

    @Override
    default double variance(double mean) {
        return 1;
    }

    /** The floor keeps an exact fit from dividing by 0. */
    @Override
    default double dispersion(double meanLoss) {
        return Math.max(meanLoss, 1e-22);
    }

    /** n log(before / after), which profiles φ out. The floor keeps rounding errors from counting as a gain. */
    @Override
    default double gain(double before, double after, double rows, double designEffect) {
        double floor = rows * 1e-14;
        return rows / designEffect * Math.log((before + floor) / (after + floor));
    }
}
