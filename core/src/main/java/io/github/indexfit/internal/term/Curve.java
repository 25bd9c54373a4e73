package io.github.indexfit.internal.term;

import java.io.Serializable;

/** A fitted function g of one index. */
public sealed interface Curve extends Serializable permits Line, ScaledLink, Spline {

    /** "identity", "spline", or a given link's name or expression. */
    String name();

    /** Overwrites {@code value[i]} with g(z[i]) and {@code slope[i]} with g′(z[i]). The three arrays must differ. */
    void evaluate(double[] z, int count, double[] value, double[] slope);

    /** The curve z ↦ factor · g(scale · z + shift), for a positive scale. */
    Curve rescaled(double factor, double scale, double shift);

    /** The curve z ↦ g(−z). */
    Curve mirrored();

    default double value(double z) {
        double[] value = new double[1];
        evaluate(new double[] {z}, 1, value, new double[1]);
        return value[0];
    }
}
