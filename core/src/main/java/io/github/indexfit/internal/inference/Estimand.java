package io.github.indexfit.internal.inference;

import io.github.indexfit.internal.model.Contrast;
import org.jspecify.annotations.Nullable;

/**
 * A function of the parameters, in the file's units, before it has a standard error.
 *
 * @param gradient in the solver's parameters; empty if there is no covariance
 * @param features the coded features whose rows its error rests on
 * @param extraVariance what averaging over a sample of rows adds
 */
record Estimand(Contrast.Change change, double estimate, double[] gradient, int[] features, double extraVariance) {
    /** For a column that no term uses. */
    static Estimand zero(Contrast.Change change) {
        return new Estimand(change, 0, new double[0], new int[0], 0);
    }

    Estimand on(@Nullable String response) {
        return new Estimand(change.on(response), estimate, gradient, features, extraVariance);
    }
}
