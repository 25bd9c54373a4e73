package io.github.indexfit.internal.ensemble;

import io.github.indexfit.internal.sample.Sample;
import io.github.indexfit.internal.search.Outcome;
import io.github.indexfit.internal.term.Predictor;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One kind of model, with its settings chosen on validation rows.
 *
 * @param validated for each split, the model of its fitting rows
 * @param refit gives the model of more rows under those settings
 * @param searched the outcome of a search, which can be finished on all rows; null for any other candidate
 */
record Candidate(
        String name,
        List<Predictor> validated,
        Function<Sample, Predictor> refit,
        @Nullable Outcome searched) {
    Candidate(String name, List<Predictor> validated, Function<Sample, Predictor> refit) {
        this(name, validated, refit, null);
    }
}
