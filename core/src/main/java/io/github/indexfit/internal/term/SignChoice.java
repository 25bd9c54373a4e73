package io.github.indexfit.internal.term;

/**
 * A term rewritten for the sign rule, as the same function: g(w·x) = level + curve(±w·x).
 *
 * @param negated whether the weights change sign
 */
public record SignChoice(boolean negated, Curve curve, double level) {}
