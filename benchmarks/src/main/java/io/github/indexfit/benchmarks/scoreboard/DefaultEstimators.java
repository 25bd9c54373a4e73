package io.github.indexfit.benchmarks.scoreboard;

import io.github.indexfit.IndexModel;
import io.github.indexfit.MultiIndex;
import io.github.indexfit.Samples;
import io.github.indexfit.SingleIndex;
import io.github.indexfit.SparseNetwork;
import java.util.function.Function;

/** Each estimator with its defaults, on one thread. */
final class DefaultEstimators {
    private DefaultEstimators() {}

    static Function<Samples, IndexModel> named(String model) {
        return switch (model) {
            case "single" -> SingleIndex.defaults().withThreads(1)::fit;
            case "multi" -> MultiIndex.defaults().withThreads(1)::fit;
            case "network" -> SparseNetwork.defaults().withThreads(1)::fit;
            default -> throw new IllegalArgumentException("There is no model \"" + model + "\".");
        };
    }
}
