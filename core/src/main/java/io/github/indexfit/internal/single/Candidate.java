package io.github.indexfit.internal.single;

import io.github.indexfit.internal.solve.Fit;

/**
 * Where a start has got to.
 *
 * @param loss its loss under the race's common yardstick, as a share of a constant's
 */
public record Candidate(String name, Fit fit, double loss) {}
