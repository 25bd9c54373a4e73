package io.github.indexfit.internal.model;

import io.github.indexfit.internal.likelihood.Likelihood;
import java.util.List;

/** A calibration for each of several responses. */
public record OutputCalibrations(List<Calibration> each) implements Calibration {
    /** The calibration of one of a model's outputs. */
    static Calibration of(Calibration whole, int output) {
        return whole instanceof OutputCalibrations outputs ? outputs.each.get(output) : whole;
    }

    @Override
    public Rule at(double level, Likelihood likelihood) {
        throw new IllegalStateException("Each response has its own intervals");
    }
}
