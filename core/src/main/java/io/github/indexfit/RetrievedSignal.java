package io.github.indexfit;

import io.github.indexfit.internal.phase.SignalEstimate;
import java.util.Arrays;

/** What {@link PhaseRetrieval} found for one signal. Its phase is chosen so that its largest entry is positive. Immutable. */
public final class RetrievedSignal {
    private final SignalEstimate estimate;
    private final int parts;

    RetrievedSignal(SignalEstimate estimate, int parts) {
        this.estimate = estimate;
        this.parts = parts;
    }

    /** {@return the real part of each entry} */
    public double[] real() {
        return part(0);
    }

    /** {@return the imaginary part of each entry, which is 0 under a real matrix} */
    public double[] imaginary() {
        return part(1);
    }

    private double[] part(int part) {
        double[] values = new double[estimate.signal().length / parts];
        Arrays.setAll(values, k -> part < parts ? estimate.signal()[k * parts + part] : 0);
        return values;
    }

    /** {@return whether the operator can fix a signal, and the residual bounds the relative error below 0.25} */
    public boolean recovered() {
        return estimate.recovered();
    }

    /** {@return ‖|A x| − y‖ / ‖y‖} */
    public double residual() {
        return estimate.residual();
    }

    /** {@return the deviation of the noise in A x, over the root mean square of y; NaN without spare magnitudes} */
    public double noise() {
        return estimate.noise();
    }

    /** {@return the relative error that the noise would cause, which says little unless {@link #recovered}; may be NaN} */
    public double error() {
        return estimate.error();
    }

    @Override
    public String toString() {
        return "RetrievedSignal[" + (recovered() ? "" : "not ") + "recovered, residual " + residual() + "]";
    }
}
