package io.github.indexfit.internal.model;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.likelihood.Likelihood;
import java.io.Serializable;

/** What a model keeps of its errors, from which it gives a prediction interval at any level. */
public sealed interface Calibration extends Serializable
        permits SymmetricScores, LocalQuantiles, OutcomeCutoffs, OutputCalibrations {
    Calibration NONE = new SymmetricScores(0, new double[0]);

    /**
     * The rule for one level between 0 and 1.
     *
     * @throws io.github.indexfit.InvalidInputException if the fit had too few rows for that level
     */
    Rule at(double level, Likelihood likelihood);

    /** Turns predictions into intervals. */
    interface Rule {
        /**
         * Each row's lower end, and then each row's upper end.
         *
         * @param filled the rows, as the terms read them
         * @param eta with any offset
         * @param margins how far each η may be off, for a reason that the fitted rows did not share; mostly 0
         */
        double[][] ends(Block filled, double[] eta, double[] margins);
    }
}
