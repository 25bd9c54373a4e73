package io.github.indexfit.internal.fit;

import io.github.indexfit.internal.inference.Conformal;
import io.github.indexfit.internal.model.Calibration;
import io.github.indexfit.internal.search.Problem;
import io.github.indexfit.internal.solve.Fit;

/** Calibrates prediction intervals on the rows that were left out of the search. */
final class Calibrator {
    private Calibrator() {}

    /** Both fits are in the solver's units. The trained one never saw the held-out fold. */
    static Calibration of(Preparation prepared, Fit trained, Fit saved) {
        Problem problem = prepared.problem();
        return Conformal.calibrate(
                problem.outer().scoring(),
                trained.model(),
                problem.options().family(),
                prepared.units().labelSpread());
    }
}
