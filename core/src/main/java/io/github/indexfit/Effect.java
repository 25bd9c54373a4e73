package io.github.indexfit;

import io.github.indexfit.internal.model.Contrast;
import java.util.Optional;

/**
 * How far the model moves when one column changes: by one unit of a number, between a number's two values, or from a
 * category's reference level to another. A figure that the data does not support is NaN. Immutable.
 */
public final class Effect {
    private final Contrast contrast;

    Effect(Contrast contrast) {
        this.contrast = contrast;
    }

    /** {@return the response or class whose prediction moves; empty if the model has one output} */
    public Optional<String> response() {
        return Optional.ofNullable(contrast.change().response());
    }

    /** {@return the column's name} */
    public String column() {
        return contrast.change().column();
    }

    /** {@return the level that rows move to, which is "(missing)" for gaps; empty for a change in a number} */
    public Optional<String> level() {
        return Optional.ofNullable(contrast.change().level());
    }

    /** {@return the level that rows move from; empty for a number} */
    public Optional<String> reference() {
        return Optional.ofNullable(contrast.change().reference());
    }

    /** {@return the size of the change} */
    public double estimate() {
        return contrast.estimate();
    }

    /** {@return the sandwich standard error} */
    public double standardError() {
        return contrast.standardError();
    }

    /** {@return the two-sided p-value against no change} */
    public double pValue() {
        return contrast.pValue();
    }

    /**
     * Gives a confidence interval, from a t distribution that allows for the rows or groups behind the effect.
     *
     * @param level between 0 and 1, such as 0.95
     * @return the lower and the upper end
     */
    public double[] interval(double level) {
        if (!(level > 0 && level < 1)) {
            throw new InvalidInputException(
                    "The level of an interval must lie between 0 and 1, but was " + level + ". Try 0.95.");
        }
        double margin = contrast.margin(level);
        return new double[] {estimate() - margin, estimate() + margin};
    }

    @Override
    public String toString() {
        return "Effect[" + contrast.change().name() + ", " + estimate() + " ± " + standardError() + "]";
    }
}
