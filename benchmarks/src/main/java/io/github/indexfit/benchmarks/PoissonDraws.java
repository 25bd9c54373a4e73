package io.github.indexfit.benchmarks;

import java.util.Random;

/** Poisson counts, drawn without the library's own likelihood. */
final class PoissonDraws {
    private PoissonDraws() {}

    /** The arrivals of a unit-rate process before the time {@code mean}. */
    static int of(Random random, double mean) {
        int count = 0;
        for (double next = random.nextExponential(); next < mean; next += random.nextExponential()) {
            count++;
        }
        return count;
    }
}
