package io.github.indexfit.lab.internal.simulate;

import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.hermite.LinkAnalysis;

/** A link rescaled to mean 0 and variance 1 under N(0, 1). */
public final class StandardLink {
    private static final double DIFFERENCE = 1e-6;

    private final LinkAnalysis analysis;
    private final double slopeSize;

    public StandardLink(Expression link) {
        this.analysis = LinkAnalysis.of(link);
        this.slopeSize = Math.sqrt(analysis.slopeEnergy());
    }

    public static StandardLink of(String text) {
        return new StandardLink(Expression.parse(text));
    }

    public LinkAnalysis analysis() {
        return analysis;
    }

    public Expression expression() {
        return analysis.link();
    }

    public String name() {
        return expression().text();
    }

    public double value(double z) {
        return standardise(expression().value(z));
    }

    /** A label on the link's own scale, brought to this one. */
    public double standardise(double label) {
        return (label - analysis.mean()) / analysis.standardDeviation();
    }

    /** E f′², which is infinite for a link with a jump. */
    public double slopeEnergy() {
        return slopeSize * slopeSize;
    }

    /** f′(z) / rms(f′). */
    double unitSlope(double z) {
        return (value(z + DIFFERENCE) - value(z - DIFFERENCE)) / (2 * DIFFERENCE * slopeSize);
    }
}
