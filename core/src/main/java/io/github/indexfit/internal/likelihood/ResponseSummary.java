package io.github.indexfit.internal.likelihood;

/**
 * What a likelihood may want to know of the rows before a fit.
 *
 * @param means one for each response; likewise {@code deviations}
 */
public record ResponseSummary(long rows, double meanWeight, double[] means, double[] deviations) {}
